package dev.driftline.feature.dns;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.mode.api.Declared;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a stack's services look for each other, and whether they can find each other there. */
final class NameReferences {
  private record Reference(String service, String variable, String name) {}

  private final Declared stack;
  private final Directory directory;
  private final Map<String, Set<String>> networksOf = new HashMap<>();
  private final Map<String, String> siblings = new HashMap<>();
  private final Map<String, Set<String>> promisedOn = new HashMap<>();
  private final Map<String, List<Reference>> references = new LinkedHashMap<>();

  NameReferences(Declared stack, List<ExpectedName> promises, Directory directory) {
    this.stack = stack;
    this.directory = directory;
    for (String service : stack.services()) {
      siblings.put(ExpectedName.key(service), service);
      joined(service).ifPresent(networks -> networksOf.put(service, networks));
    }
    for (ExpectedName promise : promises) {
      for (String name :
          List.of(promise.name(), promise.name() + "." + ExpectedName.key(promise.network()))) {
        siblings.putIfAbsent(name, promise.workload().service());
        promisedOn.computeIfAbsent(name, _ -> new HashSet<>()).add(promise.network());
      }
    }
    stack.services().forEach(service -> references.put(service, referencesOf(service)));
  }

  /** The networks whose names a service can resolve. */
  Set<String> networks(String service) {
    return networksOf.getOrDefault(service, Set.of());
  }

  /** Whether its environment or its dependencies show that it uses a sibling's name. */
  boolean uses(String service, String name) {
    return stack.project().service(service).path("depends_on").has(name)
        || references.getOrDefault(service, List.of()).stream()
            .anyMatch(reference -> reference.name().equals(name));
  }

  List<Finding> unreachable() {
    Map<Boolean, List<Reference>> byReach =
        references.values().stream()
            .flatMap(List::stream)
            .filter(reference -> networksOf.containsKey(reference.service()))
            .collect(Collectors.partitioningBy(this::resolves));
    if (byReach.getOrDefault(false, List.of()).isEmpty()) {
      return List.of();
    }
    Set<String> servedLines =
        byReach.getOrDefault(true, List.of()).stream().map(this::line).collect(Collectors.toSet());
    Map<String, Finding> findings = new LinkedHashMap<>();
    for (Reference reference : byReach.getOrDefault(false, List.of())) {
      findings.putIfAbsent(
          reference.service() + " " + reference.name(),
          finding(reference, servedLines.contains(line(reference))));
    }
    return List.copyOf(findings.values());
  }

  /** An env file that all services share hands each of them settings that only some use. */
  private Finding finding(Reference reference, boolean sharedSetting) {
    String sibling = Objects.requireNonNull(siblings.get(reference.name()));
    String mode = stack.project().service(sibling).path("network_mode").asText();
    String why;
    if (mode.startsWith("service:")) {
      why =
          "which has no name of its own: use "
              + mode.substring("service:".length())
              + ", whose network it shares.";
    } else if (Collections.disjoint(networks(reference.service()), networks(sibling))) {
      why = "but the two share no network, so the name will not resolve.";
    } else {
      why = "under a name that it has on none of the networks that they share.";
    }
    String message = reference.variable() + " points at " + sibling + ", " + why;
    Finding finding =
        sharedSetting
            ? Finding.note(
                Kind.DNS,
                message + " Other services get the same setting, so this one may not use it.")
            : Finding.warning(Kind.DNS, message);
    return finding.forService(reference.service()).at(origin(reference));
  }

  private boolean resolves(Reference reference) {
    return networks(reference.service()).stream()
        .anyMatch(network ->
            promisedOn.getOrDefault(reference.name(), Set.of()).contains(network)
                || !directory.holders(network, reference.name()).isEmpty());
  }

  private String line(Reference reference) {
    return reference.variable() + " " + reference.name() + " " + origin(reference);
  }

  private @Nullable Origin origin(Reference reference) {
    return stack.origin(reference.service(), "environment", reference.variable());
  }

  private List<Reference> referencesOf(String service) {
    List<Reference> found = new ArrayList<>();
    stack
        .project()
        .service(service)
        .path("environment")
        .forEachEntry((variable, value) -> {
          for (String name : Mentions.in(variable, Json.text(value))) {
            if (!service.equals(siblings.getOrDefault(name, service))
                && !inHostsFile(service, name)) {
              found.add(new Reference(service, variable, name));
            }
          }
        });
    return found;
  }

  private boolean inHostsFile(String service, String name) {
    JsonNode definition = stack.project().service(service);
    return Stream.of("extra_hosts", "links", "external_links")
        .flatMap(attribute -> Json.strings(definition.path(attribute)).stream())
        .flatMap(item -> Arrays.stream(item.split("[:=]", -1)))
        .anyMatch(name::equalsIgnoreCase);
  }

  /**
   * Empty when the files do not tell, as for a service in the network of another stack's container.
   */
  private Optional<Set<String>> joined(String service) {
    String mode = stack.project().service(service).path("network_mode").asText();
    if (mode.startsWith("service:")) {
      return joined(mode.substring("service:".length())); // the loader refuses cycles
    }
    return mode.isEmpty() || Directory.NAMELESS.contains(mode)
        ? Optional.of(ExpectedName.networks(stack, service).keySet())
        : Optional.empty();
  }
}
