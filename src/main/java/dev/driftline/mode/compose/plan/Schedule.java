package dev.driftline.mode.compose.plan;

import dev.driftline.actual.backup.DataSource;
import dev.driftline.actual.state.Container;
import dev.driftline.drift.plan.Operation;
import dev.driftline.mode.compose.backup.DataMount;
import dev.driftline.mode.compose.backup.DataPlaces;
import dev.driftline.mode.compose.check.ServiceAssessment;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.plan.ComposeOperation.BackUp;
import dev.driftline.mode.compose.plan.ComposeOperation.OnReplica;
import dev.driftline.mode.compose.plan.ComposeOperation.Pull;
import dev.driftline.mode.compose.plan.ComposeOperation.Recover;
import dev.driftline.mode.compose.plan.ComposeOperation.Remove;
import dev.driftline.mode.compose.plan.ComposeOperation.RemoveNetwork;
import dev.driftline.mode.compose.plan.ComposeOperation.Replace;
import dev.driftline.mode.compose.plan.ComposeOperation.Start;
import dev.driftline.mode.compose.plan.ComposeOperation.Update;
import dev.driftline.mode.compose.translate.Dependency;
import dev.driftline.mode.compose.translate.DesiredService;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says what each operation of a plan waits for. All else runs side by side. Every wait is for an
 * earlier operation, so the plan's own order is always one way to run it.
 */
public final class Schedule {
  /** How far an operation has come. The last two are reached by its whole unit. */
  public enum Stage {
    RAN,
    /** Its container is healthy, and has stayed up for the settling time. */
    HEALTHY,
    SETTLED,
    /** The old containers are gone. */
    CONFIRMED
  }

  /** {@code delay} passes after the stage is reached. */
  public record Wait(int operation, Stage stage, Duration delay) {}

  private final StackAssessment stack;
  private final List<ComposeOperation> operations;
  private final List<String> units;
  private final DataPlaces places;
  private final Map<String, Integer> lastOfUnit = new HashMap<>();
  private final Map<String, Set<String>> needs = new HashMap<>();
  private final List<Optional<Change>> changes;

  /**
   * What an operation on a service's container touches.
   *
   * @param batch counts from 0 among the replicas that change in turn; negative if it interrupts
   *     nothing
   * @param exclusive what no other may change at the same time
   */
  private record Change(
      DesiredService service,
      int number,
      int batch,
      List<DataSource> written,
      List<DataSource> copied,
      Set<DataSource> undone,
      Set<String> exclusive) {}

  public Schedule(StackAssessment stack, List<ComposeOperation> operations) {
    this.stack = stack;
    this.operations = operations;
    this.units = Units.of(operations);
    this.places = new DataPlaces(stack.context().host());
    IntStream.range(0, units.size()).forEach(at -> lastOfUnit.put(units.get(at), at));
    for (ServiceAssessment service : stack.services()) {
      Set<String> all = new HashSet<>();
      Stream.concat(
              service.service().dependencies().stream().map(Dependency::service),
              service.service().parents().stream())
          .forEach(other -> {
            all.add(other);
            all.addAll(needs.getOrDefault(other, Set.of()));
          });
      needs.put(service.name(), all);
    }
    Map<String, List<Integer>> turns = new HashMap<>();
    this.changes = IntStream.range(0, operations.size()).mapToObj(at -> change(at, turns)).toList();
  }

  /** Operations with the same key stand or fall together. */
  public String unit(int operation) {
    return units.get(operation);
  }

  /** A backup has none, as it runs within the next operation. */
  public List<Wait> waits(int operation) {
    List<Wait> waits = new ArrayList<>();
    for (int earlier = 0;
        earlier < operation && !(operations.get(operation) instanceof BackUp);
        earlier++) {
      Wait wait = operations.get(earlier) instanceof BackUp ? null : between(earlier, operation);
      if (wait != null) {
        waits.add(lastOf(earlier) < operation ? wait : withinUnit(wait));
      }
    }
    return waits;
  }

  /** Whether the service of {@code operation} depends on that of {@code other}, directly or not. */
  public boolean dependsOn(int operation, int other) {
    return changes
        .get(operation)
        .flatMap(own ->
            changes
                .get(other)
                .filter(its ->
                    needs
                        .getOrDefault(own.service().name(), Set.of())
                        .contains(its.service().name())))
        .isPresent();
  }

  /**
   * A unit that has yet to run in full cannot settle first. Replicas that restart for a delivered
   * file still take turns. In other units they are all down already.
   */
  private Wait withinUnit(Wait wait) {
    return wait.stage() == Stage.SETTLED
            && changes.get(wait.operation()).isPresent()
            && IntStream.range(0, operations.size())
                .filter(at -> unit(at).equals(unit(wait.operation())) && changes.get(at).isEmpty())
                .mapToObj(operations::get)
                .filter(other -> !(other instanceof BackUp))
                .map(Operation::getClass)
                .collect(Collectors.toSet())
                .equals(Set.of(ComposeOperation.Deliver.class))
        ? new Wait(wait.operation(), Stage.HEALTHY, wait.delay())
        : new Wait(wait.operation(), Stage.RAN, Duration.ZERO);
  }

  private int lastOf(int operation) {
    return Objects.requireNonNull(lastOfUnit.get(unit(operation)));
  }

  private @Nullable Wait between(int first, int second) {
    ComposeOperation earlier = operations.get(first);
    ComposeOperation later = operations.get(second);
    if (later instanceof Remove || later instanceof RemoveNetwork) {
      return new Wait(first, Stage.CONFIRMED, Duration.ZERO);
    }
    if (earlier instanceof Recover) {
      // A unit that also starts containers anew may be confirmed only after later ones.
      return new Wait(
          first,
          operations.get(lastOf(first)) instanceof Recover ? Stage.CONFIRMED : Stage.SETTLED,
          Duration.ZERO);
    }
    Wait ran = new Wait(first, Stage.RAN, Duration.ZERO);
    if (changes.get(first).isEmpty() || changes.get(second).isEmpty()) {
      // Pulls overlap. Any other step that is not about one container stands between those before
      // it and those after.
      return earlier instanceof Pull && later instanceof Pull ? null : ran;
    }
    Change one = changes.get(first).orElseThrow();
    Change two = changes.get(second).orElseThrow();
    boolean siblings = one.service().name().equals(two.service().name());
    if (siblings && one.batch() >= 0 && one.batch() < two.batch()) {
      return new Wait(
          first,
          Stage.SETTLED,
          one.batch() + 1 == two.batch() ? UpdatePolicy.of(two.service()).delay() : Duration.ZERO);
    }
    // Data is never put back under another writer, so that one waits until there is no need to.
    if (overlap(List.copyOf(one.undone()), two.written())) {
      return new Wait(first, Stage.SETTLED, Duration.ZERO);
    }
    boolean related =
        unit(first).equals(unit(second))
            || dependsOn(second, first)
            || (siblings && !two.service().definition().path("pre_start").isEmpty())
            || overlap(one.copied(), two.written())
            || overlap(two.copied(), one.written())
            || overlap(one.copied(), two.copied())
            || (siblings && one.number() == two.number())
            || !Collections.disjoint(one.exclusive(), two.exclusive())
            || takesAddress(one, two)
            || takesAddress(two, one);
    return related ? ran : null;
  }

  private Optional<Change> change(int at, Map<String, List<Integer>> turns) {
    ComposeOperation operation = operations.get(at);
    if (operation instanceof Update update) {
      return Optional.of(
          new Change(
              update.service(),
              update.container().number(),
              -1,
              DataMount.of(update.container()).stream().map(DataMount::source).toList(),
              List.of(),
              Set.of(),
              Set.of()));
    }
    if (!(operation instanceof OnReplica step)) {
      return Optional.empty();
    }
    DesiredService service = step.service();
    Container old =
        step instanceof Replace replace
            ? replace.old()
            : (step instanceof Start start ? start.container() : null);
    int batch = -1;
    if (old != null && old.running()) {
      List<Integer> numbers = turns.computeIfAbsent(service.name(), _ -> new ArrayList<>());
      if (!numbers.contains(step.number())) {
        numbers.add(step.number());
      }
      batch = numbers.indexOf(step.number()) / UpdatePolicy.of(service).parallelism();
    }
    List<DataSource> written =
        Stream.concat(
                Risk.reached(service, step.number(), old, stack).stream(),
                old == null ? Stream.empty() : DataMount.of(old).stream())
            .map(DataMount::source)
            .filter(places::isData)
            .toList();
    BackUp backup = at > 0 && operations.get(at - 1) instanceof BackUp before ? before : null;
    Set<String> exclusive = new HashSet<>();
    // The engine fills a new volume from the image of its first container, and cannot do that twice
    // at once.
    service.volumes().stream()
        .filter(volume -> stack.context().inventory().volume(volume).isEmpty())
        .forEach(volume -> exclusive.add("volume " + volume));
    if (service.definition().path("network_mode").asText().equals("host")) {
      exclusive.add("the host's ports");
    }
    if (!service.definition().path("devices").isEmpty()) {
      exclusive.add("the host's devices");
    }

    return Optional.of(
        new Change(
            service,
            step.number(),
            batch,
            written,
            backup == null ? List.of() : backup.mounts().stream().map(DataMount::source).toList(),
            backup == null ? Set.of() : backup.undone(),
            exclusive));
  }

  /**
   * Any container that starts could be given the address between its old holder's stop and its new
   * one's start.
   */
  private static boolean takesAddress(Change one, Change other) {
    return one.service()
            .definition()
            .path("networks")
            .valueStream()
            .anyMatch(network -> network.has("ipv4_address") || network.has("ipv6_address"))
        && !Collections.disjoint(one.service().networks(), other.service().networks());
  }

  private boolean overlap(List<DataSource> some, List<DataSource> others) {
    return some.stream()
        .anyMatch(one -> others.stream().anyMatch(other -> places.overlap(one, other)));
  }
}
