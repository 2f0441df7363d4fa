package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.lab.EngineProxy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Replays a real engine's answers, each time with one value of another type. */
public final class Mutations {
  private static final List<String> VALUES = List.of("7", "\"x\"", "true", "[7]", "{\"x\": 7}");
  private static final int SAMPLE = Integer.getInteger("mutations", 120);

  private record Place(String path, JsonPointer at) {}

  private final Map<String, String> answers = new ConcurrentHashMap<>();
  private final Random random = new Random(8);

  private Mutations() {}

  /** For a seeded sample of the answers whose path matches: unknown, or the true verdict. */
  public static void assertNoFalseVerdict(TestStack stack, String paths) throws IOException {
    try (EngineProxy proxy = new EngineProxy("h1")) {
      new Mutations().run(stack, proxy, paths);
    }
  }

  private void run(TestStack stack, EngineProxy proxy, String paths) throws IOException {
    proxy.follow(exchange -> replay(exchange, stack.name, Map.of()));
    String truth = verdict(Proxied.status(stack, proxy));
    assertThat(truth).startsWith("DRIFTED");
    List<Place> places = new ArrayList<>();
    for (Map.Entry<String, String> answer : new TreeMap<>(answers).entrySet()) {
      if (answer.getKey().matches(paths)) {
        collect(answer.getKey(), JsonPointer.empty(), Json.parse(answer.getValue()), places);
      }
    }
    Collections.shuffle(places, random);
    List<String> wrong = new ArrayList<>();
    int unknown = 0;
    for (Place place : places.subList(0, Math.min(SAMPLE, places.size()))) {
      JsonNode mutant = mutate(place);
      Map<String, String> instead = Map.of(place.path(), Json.compact(mutant));
      proxy.follow(exchange -> replay(exchange, stack.name, instead));
      StackReport report = Proxied.status(stack, proxy);
      if (report.sync() == SyncState.UNKNOWN) {
        unknown++;
      } else if (!verdict(report).equals(truth)) {
        wrong.add(place + " = " + mutant.at(place.at()) + ": " + verdict(report));
      }
    }
    assertThat(wrong).as("verdicts other than %s", truth).isEmpty();
    assertThat(unknown).isPositive();
  }

  private void replay(EngineProxy.Exchange exchange, String stack, Map<String, String> instead)
      throws IOException {
    String path = exchange.path();
    if (path.matches("/_ping|.*/archive\\?.*")) {
      exchange.pass();
      return;
    }
    if (!answers.containsKey(path)) {
      EngineProxy.Reply reply = exchange.fetch();
      if (reply.status() != 200) {
        exchange.answer(reply.status(), reply.body());
        return;
      }
      JsonNode json = Json.parse(reply.body());
      if (path.startsWith("/containers/json")) { // other tests' containers only cost time
        ((ArrayNode) json).removeIf(container -> !Json.compact(container).contains(stack));
      }
      answers.put(path, Json.compact(json));
    }
    exchange.answer(200, instead.getOrDefault(path, answers.get(path)));
  }

  private static void collect(String path, JsonPointer at, JsonNode node, List<Place> places) {
    if (!at.matches() && !node.isNull()) {
      places.add(new Place(path, at));
    }
    node.properties()
        .forEach(each -> collect(path, at.appendProperty(each.getKey()), each.getValue(), places));
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      collect(path, at.appendIndex(i), node.get(i), places);
    }
  }

  private JsonNode mutate(Place place) throws IOException {
    JsonNode answer = Json.parse(answers.get(place.path()));
    JsonNode value;
    do {
      value = Json.parse(VALUES.get(random.nextInt(VALUES.size())));
    } while (value.getNodeType() == answer.at(place.at()).getNodeType());
    JsonNode parent = answer.at(place.at().head());
    if (parent instanceof ObjectNode object) {
      object.set(place.at().last().getMatchingProperty(), value);
    } else {
      ((ArrayNode) parent).set(place.at().last().getMatchingIndex(), value);
    }
    return answer;
  }

  private static String verdict(StackReport report) {
    return report.sync()
        + " "
        + report.health()
        + " "
        + report.findings().stream()
            .filter(Finding::isDrift)
            .map(finding -> finding.kind() + " " + finding.service() + " " + finding.field())
            .toList();
  }
}
