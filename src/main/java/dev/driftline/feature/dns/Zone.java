package dev.driftline.feature.dns;

import dev.driftline.drift.check.Workload;
import dev.driftline.drift.survey.NameRow;
import dev.driftline.drift.survey.NetworkNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** One network's names, gathered from each host that has the network. */
final class Zone {
  private final String name;
  private final String driver;
  private final List<String> hosts = new ArrayList<>();
  private final List<NetworkNames.Client> clients = new ArrayList<>();
  private final Map<String, Map<String, Entry>> entries = new HashMap<>();
  private final Map<String, List<ExpectedName>> promises = new HashMap<>();
  private final Set<String> awaited = new HashSet<>();
  private final Set<Workload> running = new HashSet<>();
  private boolean managerRead;

  /** The driver is empty for a network that the files declare and the host lacks. */
  Zone(String name, String driver) {
    this.name = name;
    this.driver = driver;
  }

  String name() {
    return name;
  }

  /** Only a manager knows the services on an overlay network. */
  boolean complete() {
    return managerRead || !driver.equals("overlay");
  }

  void read(Directory directory) {
    hosts.add(directory.host());
    managerRead |= directory.inventory().swarm().known();
    directory
        .clients(name)
        .forEach(client -> clients.add(new NetworkNames.Client(directory.host(), client)));
    directory
        .on(name)
        .forEach((key, found) ->
            found.forEach(entry -> {
              running.add(entry.workload());
              entries
                  .computeIfAbsent(key, _ -> new LinkedHashMap<>())
                  .putIfAbsent(entry.holderId(), entry);
            }));
  }

  void promise(ExpectedName promise, boolean settled) {
    // A container keeps the name that an older Compose made up, and its number after scaling.
    if (promise.generated()
        && running.contains(promise.workload())
        && settled
        && !entries.containsKey(promise.name())) {
      return;
    }
    promises.computeIfAbsent(promise.name(), _ -> new ArrayList<>()).add(promise);
    if (!settled) {
      awaited.add(promise.name());
    }
  }

  List<String> addresses(String asked) {
    return holders(asked).stream()
        .flatMap(entry -> entry.holder().addresses().stream())
        .distinct()
        .toList();
  }

  boolean expects(String asked) {
    return awaited.contains(asked);
  }

  NetworkNames report() {
    Set<String> names = new HashSet<>(promises.keySet());
    entries.keySet().stream()
        .filter(key -> holders(key).stream().anyMatch(Entry::listed))
        .forEach(names::add);
    List<NameRow> rows =
        names.stream()
            .map(this::row)
            .sorted(Comparator.comparing(NameRow::type).thenComparing(NameRow::name))
            .toList();
    String note =
        complete()
            ? null
            : "No manager of this swarm was read, so its services' names are not listed.";
    return new NetworkNames(
        name,
        driver,
        hosts,
        driver.isEmpty() ? "The host does not have this network." : note,
        rows,
        clients);
  }

  private NameRow row(String key) {
    List<Entry> held = holders(key);
    List<ExpectedName> promised = promises.getOrDefault(key, List.of());
    Set<String> holding =
        held.stream().map(entry -> entry.workload().stack()).collect(Collectors.toSet());
    boolean byOtherStack =
        !promised.isEmpty()
            && promised.stream().noneMatch(promise -> holding.contains(promise.workload().stack()));
    NameRow.State state;
    if (held.isEmpty()) {
      state = awaited.contains(key) ? NameRow.State.UNANSWERED : NameRow.State.IDLE;
    } else {
      state = holding.size() > 1 || byOtherStack ? NameRow.State.CONTESTED : NameRow.State.ANSWERED;
    }
    return new NameRow(
        key,
        key + "." + name,
        held.isEmpty() ? promised.getFirst().type() : held.getFirst().type(),
        state,
        promised.stream().map(promise -> promise.workload().toString()).distinct().toList(),
        held.stream().map(Entry::holder).toList());
  }

  private List<Entry> holders(String key) {
    return List.copyOf(entries.getOrDefault(key, Map.of()).values());
  }
}
