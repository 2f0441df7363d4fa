package dev.driftline.feature.dns;

import dev.driftline.actual.state.Container;
import dev.driftline.drift.check.Workload;
import dev.driftline.drift.survey.NameRow;
import dev.driftline.drift.survey.NetworkNames;
import dev.driftline.mode.api.Declared;
import dev.driftline.mode.uncloud.Machine;
import dev.driftline.mode.uncloud.UncloudService;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The names that Uncloud's resolver answers to, on every machine of one cluster. */
public final class InternalNames {
  private static final String DOMAIN = ".internal";

  private final List<Machine> machines;
  private final List<String> unread;
  private final Map<String, Set<String>> promised = new TreeMap<>();
  private final Set<String> namedInFiles = new HashSet<>();

  /** {@code unread} are the cluster's hosts that could not be read. */
  public InternalNames(List<Machine> machines, List<String> unread, List<Declared> stacks) {
    this.machines = machines;
    this.unread = unread;
    for (Declared stack : stacks) {
      for (String service : stack.mode().spansHosts() ? stack.services() : List.<String>of()) {
        promised
            .computeIfAbsent(service, _ -> new TreeSet<>())
            .add(stack.id().name() + "/" + service);
        namedInFiles.addAll(UncloudService.of(stack.project(), service).machines());
      }
    }
  }

  public NetworkNames report() {
    List<NameRow> rows = new ArrayList<>();
    Set<String> services = new TreeSet<>(promised.keySet());
    machines.forEach(machine -> services.addAll(machine.services().keySet()));
    for (String service : services) {
      List<NameRow.Holder> holders =
          machines.stream().flatMap(machine -> holders(machine, service)).toList();
      List<String> promisedTo = List.copyOf(promised.getOrDefault(service, Set.of()));
      rows.add(row(service, NameRow.Type.SERVICE, promisedTo, holders, false));
      rows.add(row("rr." + service, NameRow.Type.ROUND_ROBIN, promisedTo, holders, false));
      rows.add(row("nearest." + service, NameRow.Type.NEAREST, promisedTo, holders, false));
      machines.stream()
          .flatMap(machine -> machine.containers(service).stream())
          .map(Machine::serviceIdOf)
          .filter(id -> !id.isEmpty())
          .distinct()
          .forEach(id -> rows.add(row(id, NameRow.Type.ALIAS, List.of(), holders, false)));
      for (Machine machine : machines) {
        machine
            .id()
            .filter(_ -> !machine.containers(service).isEmpty())
            .ifPresent(id ->
                rows.add(
                    row(
                        id + ".m." + service,
                        NameRow.Type.ALIAS,
                        List.of(),
                        holders(machine, service).toList(),
                        true)));
      }
    }
    List<NameRow.Holder> all = new ArrayList<>();
    for (Machine machine : machines) {
      machine
          .address()
          .ifPresent(address -> {
            // A file that calls the machine by its host's name shows that Uncloud does too.
            String name =
                namedInFiles.contains(machine.host()) || machine.defaultName().isEmpty()
                    ? machine.host()
                    : machine.defaultName();
            all.add(new NameRow.Holder(name, "machine", machine.host(), List.of(address)));
            Stream.concat(Stream.of(name), machine.id().stream())
                .forEach(each ->
                    rows.add(
                        row(
                            each + ".m",
                            NameRow.Type.MACHINE,
                            List.of(),
                            List.of(all.getLast()),
                            true)));
          });
    }
    rows.add(row("m", NameRow.Type.MACHINE, List.of(), all, false));
    List<String> hosts =
        Stream.concat(machines.stream().map(Machine::host), unread.stream()).toList();
    List<NetworkNames.Client> clients =
        machines.stream()
            .flatMap(machine ->
                machine.services().values().stream()
                    .flatMap(List::stream)
                    .filter(Container::running)
                    .map(container -> new NetworkNames.Client(machine.host(), container.name())))
            .toList();
    return new NetworkNames(
        "internal",
        NetworkNames.UNCLOUD,
        hosts,
        unread.isEmpty()
            ? null
            : String.join(", ", unread) + " could not be read, so answers may have more addresses.",
        rows,
        clients);
  }

  private NameRow row(
      String name,
      NameRow.Type type,
      List<String> promisedTo,
      List<NameRow.Holder> holders,
      boolean ofOneMachine) {
    NameRow.State state =
        holders.isEmpty()
            ? (promisedTo.isEmpty() ? NameRow.State.IDLE : NameRow.State.UNANSWERED)
            : NameRow.State.ANSWERED;
    return new NameRow(
        name.toLowerCase(Locale.ROOT) + DOMAIN,
        null,
        type,
        unread.isEmpty() || ofOneMachine ? state : NameRow.State.UNKNOWN,
        promisedTo,
        holders);
  }

  private static Stream<NameRow.Holder> holders(Machine machine, String service) {
    return machine.containers(service).stream()
        .flatMap(container ->
            Machine.published(container)
                .map(address ->
                    new NameRow.Holder(
                        container.name(),
                        new Workload(Workload.UNCLOUD, service).toString(),
                        machine.host(),
                        List.of(address)))
                .stream());
  }
}
