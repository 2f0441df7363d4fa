package dev.driftline.drift.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.SwarmFile;
import dev.driftline.actual.state.SwarmNode;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.SwarmTask;
import dev.driftline.base.Json;
import dev.driftline.base.Shown;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Masks a swarm's raw state, so that a snapshot can be passed around. */
public final class SwarmMasking {
  private static final String CONTAINER = "/ContainerSpec";
  private static final Map<String, String> COMMANDS =
      Map.of("command", "/Args", "entrypoint", "/Command", "healthcheck.test", "/Healthcheck/Test");

  private final Secrets secrets;
  private final UnaryOperator<JsonNode> generic;

  /** The masked fields of each service that has a desired side, by its full name. */
  private final Map<String, Set<String>> secretFields = new HashMap<>();

  SwarmMasking(Secrets secrets, UnaryOperator<JsonNode> generic) {
    this.secrets = secrets;
    this.generic = generic;
  }

  /** Learns from the service's present and previous spec. */
  public static void teach(Secrets secrets, SwarmService service) {
    asContainers(service).forEach(secrets::learn);
    service.labels().forEach(secrets::learn);
  }

  /** Its present and previous spec, in the form from which secrets are learnt. */
  public static Stream<Container> asContainers(SwarmService service) {
    return Stream.of(service.spec(), service.json().path("PreviousSpec"))
        .map(spec -> {
          JsonNode container = spec.at("/TaskTemplate" + CONTAINER);
          ObjectNode config = container instanceof ObjectNode own ? own.deepCopy() : Json.object();
          config
              .withObjectProperty("Labels")
              .put(ComposeLabels.SERVICE, service.shortName())
              .put(
                  DriftlineLabels.MASKED_ENV,
                  spec.path("Labels").path(DriftlineLabels.MASKED_ENV).asText());
          List<String> words =
              Stream.of("Command", "Args")
                  .flatMap(key -> Json.strings(container.path(key)).stream())
                  .toList();
          return new Container(
              Json.object().setAll(Map.of("Config", config, "Args", Json.array(words))));
        });
  }

  /** Takes from a masked report which live values are secret. */
  void follow(StackReport stack) {
    if (stack.sync() == SyncState.UNKNOWN) {
      return;
    }
    for (ServiceReport service : stack.services()) {
      if (service.swarm() != null && service.desiredImage() != null) {
        secretFields.put(
            service.swarm().name(),
            service.fields().stream()
                .filter(field ->
                    Stream.of(field.desired(), field.actual())
                        .anyMatch(side -> side != null && side.text().equals(Shown.MASK)))
                .map(FieldComparison::field)
                .collect(Collectors.toSet()));
      }
    }
  }

  SwarmState swarm(SwarmState swarm) {
    Map<String, Predicate<String>> hiddenById = new HashMap<>();
    for (SwarmService service : swarm.services()) {
      Set<String> fields = secretFields.get(service.name());
      // Without a desired side, nothing says which of its values are harmless.
      hiddenById.put(
          service.id(),
          fields == null ? field -> !field.contains("labels.com.docker.stack.") : fields::contains);
    }
    Function<String, Predicate<String>> hidden = id -> hiddenById.getOrDefault(id, _ -> true);
    Set<String> judged =
        swarm.services().stream()
            .filter(service -> secretFields.containsKey(service.name()))
            .map(SwarmService::stack)
            .collect(Collectors.toSet());
    return new SwarmState(
        swarm.error(),
        swarm.nodes().stream().map(node -> new SwarmNode(generic.apply(node.json()))).toList(),
        swarm.services().stream()
            .map(service -> service(service, hidden.apply(service.id())))
            .toList(),
        swarm.tasks().stream().map(task -> task(task, hidden.apply(task.serviceId()))).toList(),
        swarm.configs().stream().map(file -> file(file, judged)).toList(),
        swarm.secrets().stream().map(file -> file(file, judged)).toList());
  }

  private SwarmService service(SwarmService service, Predicate<String> hidden) {
    JsonNode json = generic.apply(service.json());
    for (JsonNode spec : List.of(json.path("Spec"), json.path("PreviousSpec"))) {
      template(spec.path("TaskTemplate"), hidden);
      entries(spec.path("Labels"), "deploy.labels.", hidden);
    }
    return new SwarmService(json);
  }

  private SwarmTask task(SwarmTask task, Predicate<String> hidden) {
    JsonNode json = generic.apply(task.json());
    template(json.path("Spec"), hidden);
    return new SwarmTask(json);
  }

  private SwarmFile file(SwarmFile file, Set<String> judged) {
    JsonNode json = generic.apply(file.json());
    if (json.path("Spec") instanceof ObjectNode spec && spec.has("Data")) {
      String data = file.spec().path("Data").asText();
      String content = new String(Base64.getDecoder().decode(data), UTF_8);
      spec.put("Data", data);
      if (!judged.contains(file.label(SwarmState.NAMESPACE))
          || secrets.isWhole(content)
          || secrets.isSecretConfig(file.spec().path("Name").asText())
          || secrets.isInFile("", content)
          || !secrets.text(content).equals(content)) {
        spec.remove("Data");
      }
    }
    return new SwarmFile(json);
  }

  private static void template(JsonNode template, Predicate<String> hidden) {
    if (template.at(CONTAINER + "/Env") instanceof ArrayNode environment) {
      for (int i = 0; i < environment.size(); i++) {
        String[] parts = environment.get(i).asText().split("=", 2);
        if (parts.length > 1 && hidden.test("environment." + parts[0])) {
          environment.set(i, parts[0] + "=" + Shown.MASK);
        }
      }
    }
    entries(template.at(CONTAINER + "/Labels"), "labels.", hidden);
    entries(template.at("/LogDriver/Options"), "logging.options.", hidden);
    COMMANDS.forEach((field, place) -> {
      if (hidden.test(field) && template.at(CONTAINER + place) instanceof ArrayNode words) {
        words.removeAll().add(Shown.MASK);
      }
    });
  }

  private static void entries(JsonNode mapping, String prefix, Predicate<String> hidden) {
    Json.stringMap(mapping).keySet().stream()
        .filter(key -> hidden.test(prefix + key))
        .forEach(key -> ((ObjectNode) mapping).put(key, Shown.MASK));
  }
}
