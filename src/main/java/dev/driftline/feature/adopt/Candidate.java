package dev.driftline.feature.adopt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.Suggestions;
import dev.driftline.drift.check.Adopted;
import dev.driftline.drift.check.Manager;
import dev.driftline.drift.check.Projects;
import dev.driftline.drift.check.WorkingDirs;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.feature.keep.Difference;
import dev.driftline.mode.compose.reverse.Surroundings;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An unmanaged project, or a hand-started container, that can become a stack.
 *
 * @param handStarted null for a project
 */
public record Candidate(String stack, Surroundings around, @Nullable Container handStarted) {
  /** Throws with the reason if nothing of that name can be adopted. */
  public static Candidate find(AdoptRequest request, LiveHost host, List<StackReport> unmanaged) {
    Projects projects = new Projects(host);
    Set<String> undeclared =
        unmanaged.stream()
            .flatMap(stack -> stack.services().stream())
            .flatMap(service -> service.containers().stream())
            .map(ContainerReport::id)
            .collect(Collectors.toSet());
    String subject = request.subject();
    List<Container> members = projects.members(subject);
    if (!members.isEmpty() && undeclared.contains(members.getFirst().id())) {
      return new Candidate(
          Objects.requireNonNullElse(request.stack(), subject),
          new Surroundings(
              host,
              subject,
              Json.object(),
              members.stream().collect(Collectors.toMap(member -> member, Container::service))),
          null);
    }
    Container container = host.inventory().container(subject).orElse(null);
    if (container == null && members.isEmpty()) {
      List<String> names =
          Stream.concat(
                  projects.names().stream(), projects.strangers().stream().map(Container::name))
              .toList();
      throw new DriftlineException(
          request.host()
              + " has no project or container \""
              + subject
              + "\"."
              + Suggestions.didYouMean(subject, names));
    }
    if (container == null || !undeclared.contains(container.id())) {
      throw new DriftlineException(subject + " already belongs to a stack.");
    }
    requireFree(container, projects);
    String stack = Objects.requireNonNullElse(request.stack(), stackName(container.name()));
    if (projects.names().contains(stack)) {
      throw new DriftlineException(
          "A project named "
              + stack
              + " already runs on "
              + request.host()
              + ". Choose another name for the stack.");
    }
    return new Candidate(
        stack,
        new Surroundings(host, stack, Json.object(), Map.of(container, container.name())),
        container);
  }

  /** A container's name, as a project may spell it. */
  public static String stackName(String subject) {
    return subject.toLowerCase(Locale.ROOT).replace('.', '-');
  }

  private static void requireFree(Container container, Projects projects) {
    Manager.of(container, projects)
        .ifPresent(sighting -> {
          throw new DriftlineException(
              sighting.manager().title()
                  + " runs "
                  + container.name()
                  + " ("
                  + sighting.evidence()
                  + "). Change it there.");
        });
    projects
        .projectOf(container)
        .ifPresent(project -> {
          throw new DriftlineException(
              container.name() + " is part of the project " + project + ". Adopt that.");
        });
    if (container.hostConfig().path("AutoRemove").asBoolean()) {
      throw new DriftlineException(
          container.name()
              + " was started with --rm. The engine deletes it as soon as it stops,"
              + " so a sync that fails could not bring it back. Start it again without --rm, and adopt that.");
    }
  }

  /** Its keys under {@code stacks}, in a workspace file that lies in {@code base}. */
  public ObjectNode entry(String host, Path base, Path folder) {
    Path path = folder.startsWith(base) ? base.relativize(folder) : folder;
    ObjectNode entry =
        Json.object().put("path", path.toString().replace(java.io.File.separatorChar, '/'));
    entry.putArray("hosts").add(host);
    if (!around.project().equals(stack)) {
      entry.put("project", around.project());
    }
    if (handStarted != null) {
      entry.putObject("adopted").put(handStarted.name(), handStarted.id());
    }
    return entry;
  }

  /** What only {@code docker run} and its like can set. */
  public boolean isUnsayable(Difference difference) {
    JsonNode config =
        Optional.ofNullable(difference.container())
            .flatMap(around.inventory()::container)
            .map(Container::hostConfig)
            .orElseGet(Json::object);
    String field = difference.field().field();
    return field.matches("volume_driver|cpuset_mems")
        || (field.equals("ports") && config.path("PublishAllPorts").asBoolean())
        || (field.startsWith("networks.")
            && config.path("NetworkMode").asText().matches("bridge|default"));
  }

  public List<String> notes() {
    if (handStarted != null) {
      return List.of(Adopted.prospect(handStarted.name()));
    }
    String from =
        WorkingDirs.of(List.copyOf(around.services().keySet()), "")
            .map(folder -> " in " + folder)
            .orElse("");
    return List.of(
        "Builds, hooks, and configs and secrets that Compose copied in leave no trace to adopt. If the original files"
            + from
            + " have any, add them before a sync replaces a container.");
  }
}
