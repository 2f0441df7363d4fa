package dev.driftline.mode.swarm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Labelled;
import dev.driftline.actual.state.SwarmFile;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.base.Json;
import dev.driftline.base.Utf8;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.mode.api.RunningStack;
import dev.driftline.mode.compose.reverse.Attributes;
import dev.driftline.mode.compose.reverse.LiveResources;
import dev.driftline.mode.swarm.check.AssessedService;
import dev.driftline.mode.swarm.check.SwarmAssessment;
import dev.driftline.mode.swarm.compare.FileVersions;
import dev.driftline.mode.swarm.compare.NamedSpecs;
import dev.driftline.mode.swarm.spec.FileKind;
import dev.driftline.mode.swarm.spec.RecordedSpec;
import dev.driftline.mode.swarm.spec.SpecPaths;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A swarm stack as it runs. A service that differs keeps its live spec, and the others stay as
 * declared.
 */
public record RunningServices(SwarmAssessment stack) implements RunningStack {
  @Override
  public Set<String> services() {
    return stack.services().stream()
        .filter(service -> service.live() != null)
        .map(AssessedService::name)
        .collect(Collectors.toSet());
  }

  @Override
  public Set<String> orphans() {
    return stack.orphans().stream().map(SwarmService::shortName).collect(Collectors.toSet());
  }

  @Override
  public List<String> differences() {
    return stack.services().stream()
        .flatMap(service -> differing(service).map(field -> service.name() + "." + field))
        .toList();
  }

  @Override
  public Map<Path, String> mountedFiles(Secrets secrets) {
    return Map.of();
  }

  @Override
  public ObjectNode model(Set<String> wanted, List<String> known, Secrets secrets) {
    ObjectNode model = stack.context().project().model().deepCopy();
    ObjectNode services = model.withObjectProperty("services").retain(wanted);
    NamedSpecs named = new NamedSpecs(stack.context().inventory());
    Set<String> asDeclared =
        stack.services().stream()
            .filter(service -> differing(service).findAny().isEmpty())
            .map(AssessedService::name)
            .collect(Collectors.toSet());
    stack.context().swarm().services().stream()
        .filter(live ->
            isOwn(live)
                && wanted.contains(live.shortName())
                && !asDeclared.contains(live.shortName()))
        .sorted(Comparator.comparing(SwarmService::name))
        .forEach(live -> {
          ObjectNode spec =
              named.of(
                  live,
                  stack
                      .context()
                      .desired()
                      .services()
                      .getOrDefault(live.shortName(), Json.object()));
          ObjectNode uses = Json.object();
          spec.at(SpecPaths.NETWORKS)
              .forEach(each ->
                  uses.withObjectProperty("networks")
                      .putNull(network(model, each.path("Target").asText())));
          for (FileKind kind : FileKind.values()) {
            for (JsonNode reference : spec.at(kind.pointer())) {
              String key = file(model, kind, reference.path(kind.nameKey()).asText(), secrets);
              ((ObjectNode) reference)
                  .set(kind.nameKey(), model.path(kind.section()).path(key).path("name"));
              uses.withArrayProperty(kind.section()).addObject().put("source", key);
            }
          }
          services.set(live.shortName(), RecordedSpec.service(spec).setAll(uses));
        });
    RunningStack.dropUnused(model, "networks", "configs", "secrets");
    return model;
  }

  private static Stream<String> differing(AssessedService service) {
    return service.live() == null
        ? Stream.of("replicas")
        : service.comparison().fields().stream()
            .filter(FieldComparison::differs)
            .map(FieldComparison::field)
            .filter(field -> !field.equals("image"));
  }

  /** Declares the network unless the model does, and returns its key. */
  private String network(ObjectNode model, String name) {
    return keyOf(model, "networks", name)
        .orElseGet(() -> {
          ObjectNode declared =
              model.withObjectProperty("networks").putObject(name).put("name", name);
          stack
              .context()
              .inventory()
              .network(name)
              .filter(this::isOwn)
              .ifPresentOrElse(
                  live ->
                      new Attributes(live.json(), declared)
                          .copy("driver", "Driver")
                          .copy("internal", "Internal")
                          .copy("attachable", "Attachable")
                          .entries(
                              "driver_opts",
                              "Options",
                              (option, _) -> !option.matches(LiveResources.ENGINES_OPTION))
                          .entries("labels", "Labels", (label, _) -> isUsers(label)),
                  () -> declared.put("external", true));
          return name;
        });
  }

  /**
   * Declares a config or a secret, and returns its key. A declared secret gets its present value. A
   * config that holds none is recorded, and any other is found by its name for as long as it
   * exists.
   */
  private String file(ObjectNode model, FileKind kind, String name, Secrets secrets) {
    SwarmFile live =
        kind.in(stack.context().swarm()).stream()
            .filter(file -> file.name().equals(name))
            .findFirst()
            .orElse(null);
    FileVersions declared =
        stack.files().stream()
            .filter(file -> file.desired().kind() == kind && file.versions().contains(live))
            .findFirst()
            .orElse(null);
    if (live != null
        && declared != null
        && (kind == FileKind.SECRET || declared.content(live) == FileVersions.Content.SAME)) {
      return declared.desired().key();
    }
    Optional<String> text =
        Optional.ofNullable(live)
            .filter(this::isOwn)
            .flatMap(
                file -> Utf8.text(Base64.getDecoder().decode(Json.text(file.spec().path("Data")))))
            .filter(content ->
                !content.isEmpty()
                    && secrets.isOpenFile(
                        name, declared == null ? "" : declared.desired().text(), content));
    // Its own name, where another service has the declared version.
    boolean shared =
        declared != null
            && declared.versions().stream()
                .anyMatch(other ->
                    !other.equals(live)
                        && stack.context().swarm().services().stream()
                            .anyMatch(
                                service -> kind.namesIn(service.spec()).contains(other.name())));
    String key = declared == null || shared || text.isEmpty() ? name : declared.desired().key();
    ObjectNode definition =
        model
            .withObjectProperty(kind.section())
            .putObject(key)
            .put("name", declared == null || key.equals(name) ? name : declared.desired().name());
    if (live != null && text.isPresent()) {
      new Attributes(live.spec(), definition.put("content", text.get()))
          .copy("template_driver", "Templating/Name")
          .entries("labels", "Labels", (label, _) -> isUsers(label));
    } else {
      definition.put("external", true);
    }
    return key;
  }

  private boolean isOwn(Labelled live) {
    return live.label(SwarmState.NAMESPACE).equals(stack.context().namespace());
  }

  private static boolean isUsers(String label) {
    return !label.equals(SwarmState.NAMESPACE) && !label.startsWith(DriftlineLabels.PREFIX);
  }

  private static Optional<String> keyOf(JsonNode model, String section, String name) {
    return model
        .path(section)
        .propertyStream()
        .filter(entry -> entry.getValue().path("name").asText().equals(name))
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
