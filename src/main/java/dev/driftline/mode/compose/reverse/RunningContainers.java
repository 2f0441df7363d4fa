package dev.driftline.mode.compose.reverse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.read.HostReader;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.syntax.PosixPaths;
import dev.driftline.desired.git.Checkout;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.mode.api.RunningStack;
import dev.driftline.mode.compose.check.MountedFile;
import dev.driftline.mode.compose.check.ServiceAssessment;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.translate.FileReference;
import dev.driftline.mode.compose.translate.MountNames;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A compose stack as it runs. A service that differs takes its live form, and the others stay as
 * declared.
 */
public record RunningContainers(StackAssessment stack, Project project, HostReader reader)
    implements RunningStack {
  /** A container shows none of these. */
  private static final Pattern UNSEEN = Pattern.compile("post_start|pre_start|pre_stop|x-.*");

  @Override
  public Set<String> services() {
    return stack.members().declared().stream().map(Container::service).collect(Collectors.toSet());
  }

  @Override
  public Set<String> orphans() {
    return stack.members().orphans().stream()
        .filter(Container::running)
        .map(Container::service)
        .collect(Collectors.toSet());
  }

  @Override
  public List<String> differences() {
    Stream<String> services =
        stack.services().stream()
            .flatMap(service ->
                Stream.concat(
                        differing(service),
                        service.replicas().stream()
                            .flatMap(replica ->
                                Stream.concat(
                                    replica.files().stream()
                                        .filter(
                                            file -> !file.file().removed() || file.deliverable())
                                        .map(MountedFile::field),
                                    replica.mounts().stream()))
                            .filter(FieldComparison::differs)
                            .map(FieldComparison::field))
                    .map(field -> service.name() + "." + field));
    return Stream.concat(
            services,
            stack.resources().stream()
                .flatMap(resource -> resource.fields().stream())
                .filter(FieldComparison::differs)
                .map(FieldComparison::field))
        .distinct()
        .toList();
  }

  @Override
  public Map<Path, String> mountedFiles(Secrets secrets) {
    Map<Path, String> texts = new HashMap<>();
    deliverable()
        .filter(mounted -> !mounted.file().secret())
        .forEach(mounted ->
            CopiedFiles.text(mounted.found())
                .filter(
                    text -> secrets.isOpenFile(mounted.file().path(), mounted.file().bytes(), text))
                .ifPresent(text -> texts.put(mounted.file().origin().file(), text)));
    return texts;
  }

  @Override
  public Map<Path, String> mountedCommits(Checkout latest) {
    Map<Path, String> commits = new HashMap<>();
    // A secret file is never rolled back, and one that is itself a mount cannot be absent.
    deliverable()
        .filter(mounted ->
            (mounted.file().removed() || !mounted.file().secret())
                && (mounted.found() instanceof LiveFile.Present || !mounted.file().mountedAlone()))
        .forEach(mounted -> {
          Path file = mounted.file().origin().file();
          latest
              .lastWith(
                  file,
                  mounted.found() instanceof LiveFile.Present present
                      ? present.bytes().getBytes(StandardCharsets.ISO_8859_1)
                      : null)
              .ifPresent(commit -> commits.put(file, commit));
        });
    return commits;
  }

  private Stream<MountedFile> deliverable() {
    return stack.services().stream()
        .flatMap(service -> service.replicas().stream())
        .flatMap(replica -> replica.files().stream())
        .filter(MountedFile::deliverable);
  }

  @Override
  public List<String> strays() {
    return stack.obstacles().stream()
        .flatMap(obstacle -> Stream.ofNullable(obstacle.holder()))
        .filter(holder -> holder.running() && !stack.members().owns(holder))
        .map(Container::id)
        .distinct()
        .toList();
  }

  @Override
  public ObjectNode model(Set<String> wanted, List<String> known, Secrets secrets) {
    Map<Container, String> containers =
        Stream.concat(
                stack.members().declared().stream(),
                stack.context().projects().members(project.name()).stream()
                    .filter(container -> stack.service(container.service()).isEmpty()))
            .filter(container -> wanted.contains(container.service()))
            .collect(Collectors.toMap(container -> container, Container::service));
    ObjectNode live =
        LiveProject.model(
            new Surroundings(stack.context().host(), project.name(), project.model(), containers),
            pinned(known),
            project.directory());
    ObjectNode model = project.model().deepCopy();
    ObjectNode services = model.withObjectProperty("services").retain(wanted);
    live.path("services")
        .forEachEntry((name, found) -> {
          ServiceAssessment assessed = stack.service(name).orElse(null);
          if (assessed == null || differing(assessed).findAny().isPresent()) {
            ObjectNode service = (ObjectNode) found;
            Container container =
                containers.keySet().stream()
                    .filter(each -> each.service().equals(name))
                    .min(Comparator.comparing(Container::name))
                    .orElseThrow();
            CopiedFiles copies = new CopiedFiles(container, reader, model, service);
            if (assessed != null) {
              complete(service, assessed, container, copies);
            }
            copies.addListed();
            services.set(name, service);
          }
        });
    for (JsonNode service : services) {
      if (service.path("depends_on") instanceof ObjectNode dependencies) {
        dependencies.retain(wanted);
      }
    }
    for (String section : List.of("networks", "volumes")) {
      live.path(section)
          .forEachEntry((key, found) -> {
            if (!isAsDeclared(model.path(section).path(key), found, section + "." + key + ".")) {
              model.withObjectProperty(section).set(key, found);
            }
          });
    }
    RunningStack.dropUnused(model, "networks", "volumes", "configs", "secrets");
    return model;
  }

  private static Stream<String> differing(ServiceAssessment service) {
    Stream<String> fields =
        service.replicas().stream()
            .flatMap(replica -> replica.fields().stream())
            .filter(FieldComparison::differs)
            .map(FieldComparison::field)
            .filter(field -> !field.equals("image"));
    return service.absent().isEmpty() && service.surplus().isEmpty()
        ? fields
        : Stream.concat(fields, Stream.of("replicas"));
  }

  /**
   * The engine does not say whether a subnet was asked for. Only the project, or a difference,
   * shows it.
   */
  private Set<String> pinned(List<String> known) {
    List<String> differences = differences();
    Set<String> pinned = new HashSet<>();
    project
        .model()
        .path("networks")
        .forEachEntry((key, network) -> {
          if (network.path("ipam").has("config")
              && !differences.contains("networks." + key + ".ipam.config")) {
            pinned.add(key);
          }
        });
    pinned.addAll(LiveResources.withSubnets(known.stream()));
    return pinned;
  }

  private boolean isAsDeclared(JsonNode declared, JsonNode found, String prefix) {
    return declared.path("name").equals(found.path("name"))
        && stack.resources().stream()
            .flatMap(resource -> resource.fields().stream())
            .noneMatch(field -> field.differs() && field.field().startsWith(prefix));
  }

  /** Gives a live service what only its declaration can tell. */
  private void complete(
      ObjectNode service, ServiceAssessment assessed, Container container, CopiedFiles copies) {
    JsonNode declared = project.service(assessed.name());
    declared.forEachEntry((key, value) -> {
      if (UNSEEN.matcher(key).matches()
          || (key.equals("depends_on") && !container.hasLabel(ComposeLabels.DEPENDS_ON))) {
        service.set(key, value.deepCopy());
      }
    });
    service
        .path("pre_start")
        .forEach(hook -> {
          if (hook.path("image").equals(declared.path("image"))) {
            ((ObjectNode) hook).remove("image");
          }
        });
    // Only a container that is gone is left as an ID, and nothing can join that one again.
    for (String key : List.of("network_mode", "ipc", "pid")) {
      if (service.path(key).asText().matches("container:[0-9a-f]{64}") && declared.has(key)) {
        service.set(key, declared.path(key));
      }
    }
    List<FieldComparison> fields = stack.comparer().compare(assessed.service(), container);
    // A replacement keeps these anyway, and they may be secrets that no file can supply.
    for (FieldComparison field : fields) {
      String[] path = field.field().split("\\.", 2);
      if (path.length == 2
          && (field.isExcused() || field.verdict() == FieldComparison.Verdict.NOT_COMPARED)
          && service.path(path[0]) instanceof ObjectNode entries
          && path[0].matches("environment|labels")) {
        entries.remove(path[1]);
        if (declared.path(path[0]).has(path[1])) {
          entries.set(path[1], declared.path(path[0]).path(path[1]));
        }
      }
    }
    declared
        .path("volumes")
        .forEach(volume ->
            keepMount(
                service,
                "volumes",
                volume,
                volume.path("target").asText(),
                assessed,
                fields,
                copies));
    FileReference.of(declared)
        .forEach(file ->
            keepMount(
                service,
                file.section(),
                file.use(),
                PosixPaths.clean(file.target()),
                assessed,
                fields,
                copies));
  }

  /**
   * Only its declaration ties a mount to a config or a secret, and a copied file is no mount at
   * all.
   */
  private static void keepMount(
      ObjectNode service,
      String section,
      JsonNode item,
      String target,
      ServiceAssessment assessed,
      List<FieldComparison> fields,
      CopiedFiles copies) {
    Predicate<JsonNode> there = volume -> volume.path("target").asText().equals(target);
    if (service.path("volumes").valueStream().noneMatch(there)) {
      assessed.service().files().stream()
          .filter(file -> PosixPaths.clean(file.path()).equals(target))
          .findFirst()
          .ifPresent(file -> copies.addDeclared(section, item, file));
    } else if (fields.stream()
            .noneMatch(field ->
                field.differs()
                    && field.field().equals(section + "." + MountNames.key(section, target)))
        && assessed.service().files().stream()
            .noneMatch(file -> PosixPaths.clean(file.path()).equals(target))) {
      service.withArrayProperty("volumes").removeIf(there);
      service.withArrayProperty(section).add(item.<JsonNode>deepCopy());
    }
  }

  @Override
  public String toString() {
    return project.name();
  }
}
