package dev.driftline.feature.dns;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import dev.driftline.drift.check.Workload;
import dev.driftline.drift.survey.NameRow;
import dev.driftline.mode.api.Declared;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A name that a stack's files give one of its services on one network. */
record ExpectedName(
    String network, String name, NameRow.Type type, Workload workload, boolean generated) {
  static List<ExpectedName> of(Declared stack) {
    List<ExpectedName> promises = new ArrayList<>();
    for (String service : stack.services()) {
      networks(stack, service)
          .forEach((network, settings) -> {
            Map<String, NameRow.Type> names = new LinkedHashMap<>();
            Set<String> generated = new HashSet<>();
            if (stack.mode().schedulesTasks()) {
              swarmNames(stack, service, settings, names);
            } else {
              composeNames(stack, service, settings, names, generated);
            }
            names.forEach((name, type) ->
                promises.add(
                    new ExpectedName(
                        network,
                        key(name),
                        type,
                        stack.workload(service),
                        generated.contains(name))));
          });
    }
    return promises;
  }

  /** A service's own settings on each network that it joins, by the network's name on the host. */
  static Map<String, JsonNode> networks(Declared stack, String service) {
    Map<String, JsonNode> joined = new LinkedHashMap<>();
    if (!stack.mode().spansHosts()) {
      JsonNode declared = stack.project().model().path("networks");
      stack
          .project()
          .service(service)
          .path("networks")
          .forEachEntry(
              (key, settings) -> joined.put(declared.path(key).path("name").asText(key), settings));
    }
    joined.keySet().removeAll(Directory.NAMELESS);
    return joined;
  }

  /** Names ignore case. */
  static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  private static void composeNames(
      Declared stack,
      String service,
      JsonNode settings,
      Map<String, NameRow.Type> names,
      Set<String> generated) {
    JsonNode definition = stack.project().service(service);
    names.put(service, NameRow.Type.SERVICE);
    Json.strings(settings.path("aliases"))
        .forEach(alias -> names.putIfAbsent(alias, NameRow.Type.ALIAS));
    if (definition.has("container_name")) {
      names.putIfAbsent(definition.path("container_name").asText(), NameRow.Type.CONTAINER);
    } else {
      for (int number = 1; number <= stack.replicas(service); number++) {
        String name = stack.project().name() + "-" + service + "-" + number;
        if (names.putIfAbsent(name, NameRow.Type.CONTAINER) == null) {
          generated.add(name);
        }
      }
    }
    if (definition.has("hostname")) {
      names.putIfAbsent(definition.path("hostname").asText(), NameRow.Type.HOSTNAME);
    }
  }

  private static void swarmNames(
      Declared stack, String service, JsonNode settings, Map<String, NameRow.Type> names) {
    boolean roundRobin =
        stack.project().service(service).at("/deploy/endpoint_mode").asText().equals("dnsrr");
    Stream.concat(
            Stream.of(service, stack.project().name() + "_" + service),
            Json.strings(settings.path("aliases")).stream())
        .forEach(name -> {
          names.put(name, roundRobin ? NameRow.Type.DNSRR : NameRow.Type.VIRTUAL_IP);
          names.put("tasks." + name, NameRow.Type.TASKS);
        });
  }
}
