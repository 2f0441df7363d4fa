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
  private record Spot(String network, String name) {}

  private final Directory directory;
  private final Map<StackId, List<ExpectedName>> promises = new HashMap<>();
  private final Map<Spot, Set<String>> promisers = new HashMap<>();
  private final Map<Spot, Map<String, Workload>> holders = new HashMap<>();

  public NameCheck(Directory directory, List<Declared> stacks) {
    this.directory = directory;
    for (Declared stack : stacks) {
      promises.put(stack.id(), ExpectedName.of(stack));
      promised(stack)
          .forEach(promise ->
              promisers
                  .computeIfAbsent(spot(promise), _ -> new LinkedHashSet<>())
                  .add(promise.workload().stack()));
    }
  }

  public List<Finding> findings(Declared stack) {
    if (stack.mode().spansHosts()) {
      return List.of(); // its names are the cluster's, not this host's
    }
    NameReferences pointers = new NameReferences(stack, promised(stack), directory);
    List<Finding> findings = new ArrayList<>(unanswered(stack));
    findings.addAll(perService(stack, promise -> !rivals(promise).isEmpty(), this::contested));
    findings.addAll(shadowed(stack, pointers));
    findings.addAll(pointers.unreachable());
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
                && (!rivals(promise).isEmpty() || promisers(promise).size() > 1),
        group -> {
          ExpectedName first = group.getFirst();
          String rivals = rivals(first);
          String others =
              rivals.isEmpty()
                  ? Workload.some(
                          promisers(first).stream()
                              .filter(other -> !other.equals(first.workload().stack())),
                          promisers(first).size() - 1)
                      + " declares too"
                  : rivals + " already answers to";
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
                && holders(spot(promise)).isEmpty(),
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
    return clash.formatted("The name " + where(first), rivals(first))
        + " Rename one, or keep it off that network.";
  }

  /**
   * A service on two networks may be given a stranger on one in place of its sibling on the other.
   */
  private List<Finding> shadowed(Declared stack, NameReferences pointers) {
    Map<String, Finding> findings = new LinkedHashMap<>();
    Set<Spot> own = promised(stack).stream().map(NameCheck::spot).collect(Collectors.toSet());
    Set<String> joined = own.stream().map(Spot::network).collect(Collectors.toSet());
    List<ExpectedName> exposed =
        promised(stack).stream()
            .filter(promise -> !promise.generated() && promise.type() != NameRow.Type.TASKS)
            .filter(promise ->
                joined.stream()
                    .anyMatch(network ->
                        !own.contains(new Spot(network, promise.name()))
                            && !directory.holders(network, promise.name()).isEmpty()))
            .toList();
    for (String service : stack.services()) {
      Set<String> networks = pointers.networks(service);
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
          if (!own.contains(spot(there)) && !rivals(there).isEmpty()) {
            String message =
                "The name %s may lead to %s on network %s, and not to this stack's %s. To be sure, use %s.%s."
                    .formatted(
                        sibling.name(),
                        rivals(there),
                        network,
                        sibling.workload().service(),
                        sibling.name(),
                        sibling.network());
            Finding finding =
                pointers.uses(service, sibling.name())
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
  private String rivals(ExpectedName promise) {
    Map<String, Workload> all = holders(spot(promise));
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
    return holders(spot(promise)).containsKey(promise.workload().stack());
  }

  /** One party for each stack that holds the name. */
  private Map<String, Workload> holders(Spot spot) {
    return holders.computeIfAbsent(
        spot,
        _ -> {
          Map<String, Workload> parties = new LinkedHashMap<>();
          directory
              .holders(spot.network(), spot.name())
              .forEach(entry -> parties.putIfAbsent(entry.workload().stack(), entry.workload()));
          return parties;
        });
  }

  private Set<String> promisers(ExpectedName promise) {
    return promisers.getOrDefault(spot(promise), Set.of());
  }

  private List<ExpectedName> promised(Declared stack) {
    return promises.getOrDefault(stack.id(), List.of());
  }

  private static Spot spot(ExpectedName promise) {
    return new Spot(promise.network(), promise.name());
  }

  private static String where(ExpectedName promise) {
    return promise.name() + " on network " + promise.network();
  }
}
