package dev.driftline.dns;

import dev.driftline.check.Declared;
import dev.driftline.check.Party;
import dev.driftline.report.Finding;
import dev.driftline.report.Kind;
import dev.driftline.report.NameRow;
import dev.driftline.report.StackId;
import dev.driftline.workspace.StackConfig;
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
  private final Map<StackId, List<Promise>> promises = new HashMap<>();
  private final Map<Spot, Set<String>> promisers = new HashMap<>();
  private final Map<Spot, Map<String, Party>> holders = new HashMap<>();

  public NameCheck(Directory directory, List<Declared> stacks) {
    this.directory = directory;
    for (Declared stack : stacks) {
      promises.put(stack.id(), Promise.of(stack));
      promised(stack)
          .forEach(promise ->
              promisers
                  .computeIfAbsent(spot(promise), _ -> new LinkedHashSet<>())
                  .add(promise.party().stack()));
    }
  }

  public List<Finding> findings(Declared stack) {
    if (stack.mode() == StackConfig.Mode.UNCLOUD) {
      return List.of(); // its names are the cluster's, not this host's
    }
    Pointers pointers = new Pointers(stack, promised(stack), directory);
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
                && stack.replicas(promise.party().service()) > 0
                && (!rivals(promise).isEmpty() || promisers(promise).size() > 1),
        group -> {
          Promise first = group.getFirst();
          String rivals = rivals(first);
          String others =
              rivals.isEmpty()
                  ? Party.some(
                          promisers(first).stream()
                              .filter(other -> !other.equals(first.party().stack())),
                          promisers(first).size() - 1)
                      + " declares too"
                  : rivals + " already answers to";
          return "This sync gives %s the name %s, which %s. Clients there will reach either."
              .formatted(first.party().service(), where(first), others);
        });
  }

  private List<Finding> unanswered(Declared stack) {
    return perService(
        stack,
        promise ->
            stack.fallsShort(promise.party().service())
                && stack.replicas(promise.party().service()) > 0
                && holders(spot(promise)).isEmpty(),
        group -> {
          List<String> names =
              group.stream()
                  .filter(promise -> promise.type() != NameRow.Type.TASKS || group.size() == 1)
                  .map(NameCheck::where)
                  .toList();
          return "Nothing answers to " + Party.some(names.stream(), names.size()) + ".";
        });
  }

  private String contested(List<Promise> group) {
    Promise first = group.getFirst();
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
  private List<Finding> shadowed(Declared stack, Pointers pointers) {
    Map<String, Finding> findings = new LinkedHashMap<>();
    Set<Spot> own = promised(stack).stream().map(NameCheck::spot).collect(Collectors.toSet());
    Set<String> joined = own.stream().map(Spot::network).collect(Collectors.toSet());
    List<Promise> exposed =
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
      for (Promise sibling : exposed) {
        if (sibling.party().service().equals(service) || !networks.contains(sibling.network())) {
          continue;
        }
        for (String network : networks) {
          Promise there =
              new Promise(network, sibling.name(), sibling.type(), sibling.party(), false);
          if (!own.contains(spot(there)) && !rivals(there).isEmpty()) {
            String message =
                "The name %s may lead to %s on network %s, and not to this stack's %s. To be sure, use %s.%s."
                    .formatted(
                        sibling.name(),
                        rivals(there),
                        network,
                        sibling.party().service(),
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
      Declared stack, Predicate<Promise> affected, Function<List<Promise>, String> message) {
    return promised(stack).stream()
        .filter(promise -> !promise.generated() && affected.test(promise))
        .collect(
            Collectors.groupingBy(
                promise -> promise.party().service(), LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(group ->
            Finding.warning(Kind.DNS, message.apply(group.getValue()))
                .forService(group.getKey())
                .at(stack.origin(group.getKey())))
        .toList();
  }

  /** Who outside the stack holds the name; empty when nobody does. */
  private String rivals(Promise promise) {
    Map<String, Party> all = holders(spot(promise));
    // Two containers cannot have one name: that is a matter of ownership, and is reported there.
    if (promise.type() == NameRow.Type.CONTAINER && !held(promise)) {
      return "";
    }
    return Party.some(
        all.values().stream()
            .filter(party -> !party.stack().equals(promise.party().stack()))
            .map(Party::toString),
        all.size() - (held(promise) ? 1 : 0));
  }

  private boolean held(Promise promise) {
    return holders(spot(promise)).containsKey(promise.party().stack());
  }

  /** One party for each stack that holds the name. */
  private Map<String, Party> holders(Spot spot) {
    return holders.computeIfAbsent(
        spot,
        _ -> {
          Map<String, Party> parties = new LinkedHashMap<>();
          directory
              .holders(spot.network(), spot.name())
              .forEach(entry -> parties.putIfAbsent(entry.party().stack(), entry.party()));
          return parties;
        });
  }

  private Set<String> promisers(Promise promise) {
    return promisers.getOrDefault(spot(promise), Set.of());
  }

  private List<Promise> promised(Declared stack) {
    return promises.getOrDefault(stack.id(), List.of());
  }

  private static Spot spot(Promise promise) {
    return new Spot(promise.network(), promise.name());
  }

  private static String where(Promise promise) {
    return promise.name() + " on network " + promise.network();
  }
}
