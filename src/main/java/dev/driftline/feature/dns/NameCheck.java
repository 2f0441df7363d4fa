package dev.driftline.feature.dns;

import dev.driftline.base.StackId;
import dev.driftline.drift.check.Workload;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.survey.NameRow;
import dev.driftline.mode.api.Declared;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The findings about one host's names. Each stack is judged by its own files and what runs. */
public final class NameCheck {
  private record NetworkName(String network, String name) {}

  private final Directory directory;
  private final Map<StackId, List<ExpectedName>> promises = new HashMap<>();
  private final Map<NetworkName, Set<String>> declaringStacks = new HashMap<>();
  private final Map<NetworkName, Map<String, Workload>> holders = new HashMap<>();

  public NameCheck(Directory directory, List<Declared> stacks) {
    this.directory = directory;
    for (Declared stack : stacks) {
      promises.put(stack.id(), ExpectedName.of(stack));
      promised(stack)
          .forEach(promise ->
              declaringStacks
                  .computeIfAbsent(networkName(promise), _ -> new LinkedHashSet<>())
                  .add(promise.workload().stack()));
    }
  }

  public List<Finding> findings(Declared stack) {
    if (stack.mode().spansHosts()) {
      return List.of(); // its names are the cluster's, not this host's
    }
    NameReferences references = new NameReferences(stack, promised(stack), directory);
    List<Finding> findings = new ArrayList<>(unanswered(stack));
    findings.addAll(
        perService(stack, promise -> !otherHolders(promise).isEmpty(), this::contested));
    findings.addAll(shadowed(stack, references));
    findings.addAll(references.unreachable());
    return findings;
  }

  /**
   * The clashes that a sync of this stack would bring about, with running stacks or declared ones.
   */
  public List<Finding> cautions(Declared stack) {
    return perService(
        stack,
        promise ->
            !held(promise)
                && stack.replicas(promise.workload().service()) > 0
                && (!otherHolders(promise).isEmpty() || declaringStacks(promise).size() > 1),
        group -> {
          ExpectedName first = group.getFirst();
          String otherHolders = otherHolders(first);
          String others =
              otherHolders.isEmpty()
                  ? Workload.some(
                          declaringStacks(first).stream()
                              .filter(other -> !other.equals(first.workload().stack())),
                          declaringStacks(first).size() - 1)
                      + " declares too"
                  : otherHolders + " already answers to";
          return "This sync gives %s the name %s, which %s. Clients there will reach either."
              .formatted(first.workload().service(), where(first), others);
        });
  }

  private List<Finding> unanswered(Declared stack) {
    return perService(
        stack,
        promise ->
            stack.fallsShort(promise.workload().service())
                && stack.replicas(promise.workload().service()) > 0
                && holders(networkName(promise)).isEmpty(),
        group -> {
          List<String> names =
              group.stream()
                  .filter(promise -> promise.type() != NameRow.Type.TASKS || group.size() == 1)
                  .map(NameCheck::where)
                  .toList();
          return "Nothing answers to " + Workload.some(names.stream(), names.size()) + ".";
        });
  }

  private String contested(List<ExpectedName> group) {
    ExpectedName first = group.getFirst();
    String clash =
        held(first)
            ? "%s is also answered by %s, so clients there reach either."
            : "%s is answered by %s, not by this service.";
    return clash.formatted("The name " + where(first), otherHolders(first))
        + " Rename one, or keep it off that network.";
  }

  /**
   * On two networks, a name may resolve to another stack's service in place of this stack's own.
   */
  private List<Finding> shadowed(Declared stack, NameReferences references) {
    Map<String, Finding> findings = new LinkedHashMap<>();
    Set<NetworkName> own =
        promised(stack).stream().map(NameCheck::networkName).collect(Collectors.toSet());
    Set<String> joined = own.stream().map(NetworkName::network).collect(Collectors.toSet());
    List<ExpectedName> exposed =
        promised(stack).stream()
            .filter(promise -> !promise.generated() && promise.type() != NameRow.Type.TASKS)
            .filter(promise ->
                joined.stream()
                    .anyMatch(network ->
                        !own.contains(new NetworkName(network, promise.name()))
                            && !directory.holders(network, promise.name()).isEmpty()))
            .toList();
    for (String service : stack.services()) {
      Set<String> networks = references.networks(service);
      if (networks.size() < 2) {
        continue;
      }
      for (ExpectedName sibling : exposed) {
        if (sibling.workload().service().equals(service) || !networks.contains(sibling.network())) {
          continue;
        }
        for (String network : networks) {
          ExpectedName there =
              new ExpectedName(network, sibling.name(), sibling.type(), sibling.workload(), false);
          if (!own.contains(networkName(there)) && !otherHolders(there).isEmpty()) {
            String message =
                "The name %s may lead to %s on network %s, and not to this stack's %s. To be sure, use %s.%s."
                    .formatted(
                        sibling.name(),
                        otherHolders(there),
                        network,
                        sibling.workload().service(),
                        sibling.name(),
                        sibling.network());
            Finding finding =
                references.uses(service, sibling.name())
                    ? Finding.warning(Kind.DNS, message)
                    : Finding.note(Kind.DNS, message);
            findings.putIfAbsent(
                service + " " + sibling.name(),
                finding.forService(service).at(stack.origin(service, "networks")));
          }
        }
      }
    }
    return List.copyOf(findings.values());
  }

  private List<Finding> perService(
      Declared stack,
      Predicate<ExpectedName> affected,
      Function<List<ExpectedName>, String> message) {
    return promised(stack).stream()
        .filter(promise -> !promise.generated() && affected.test(promise))
        .collect(
            Collectors.groupingBy(
                promise -> promise.workload().service(), LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(group ->
            Finding.warning(Kind.DNS, message.apply(group.getValue()))
                .forService(group.getKey())
                .at(stack.origin(group.getKey())))
        .toList();
  }

  /** Who outside the stack holds the name; empty when nobody does. */
  private String otherHolders(ExpectedName promise) {
    Map<String, Workload> all = holders(networkName(promise));
    // Two containers cannot have one name: that is a matter of ownership, and is reported there.
    if (promise.type() == NameRow.Type.CONTAINER && !held(promise)) {
      return "";
    }
    return Workload.some(
        all.values().stream()
            .filter(workload -> !workload.stack().equals(promise.workload().stack()))
            .map(Workload::toString),
        all.size() - (held(promise) ? 1 : 0));
  }

  private boolean held(ExpectedName promise) {
    return holders(networkName(promise)).containsKey(promise.workload().stack());
  }

  /** One workload for each stack that holds the name. */
  private Map<String, Workload> holders(NetworkName networkName) {
    return holders.computeIfAbsent(
        networkName,
        _ -> {
          Map<String, Workload> byStack = new LinkedHashMap<>();
          directory
              .holders(networkName.network(), networkName.name())
              .forEach(entry -> byStack.putIfAbsent(entry.workload().stack(), entry.workload()));
          return byStack;
        });
  }

  private Set<String> declaringStacks(ExpectedName promise) {
    return declaringStacks.getOrDefault(networkName(promise), Set.of());
  }

  private List<ExpectedName> promised(Declared stack) {
    return promises.getOrDefault(stack.id(), List.of());
  }

  private static NetworkName networkName(ExpectedName promise) {
    return new NetworkName(promise.network(), promise.name());
  }

  private static String where(ExpectedName promise) {
    return promise.name() + " on network " + promise.network();
  }
}
