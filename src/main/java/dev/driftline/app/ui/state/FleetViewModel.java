package dev.driftline.app.ui.state;

import dev.driftline.base.DriftlineException;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.StackReport;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The open fleet, and the latest answer of each of its hosts. */
public final class FleetViewModel {
  /** About how many changed services the views take in one turn, so that none is a long one. */
  private static final int SERVICES_AT_ONCE = 200;

  /** The newest answers of a read, and what follows once they all show. */
  private record Arrival(long turn, Map<String, Answer> answers, Runnable shown) {}

  /** A fleet and, unless the window shows one already, what an earlier run saw of its hosts. */
  private record Opening(
      Fleet fleet, Optional<LastKnown> lastKnown, Map<String, LastSeen> earlier) {
    static Opening of(FleetOpener opener, @Nullable Fleet before) {
      Fleet fleet = opener.open(before);
      Optional<LastKnown> file = opener.lastKnown(fleet);
      return new Opening(
          fleet, file, file.filter(_ -> before == null).map(LastKnown::read).orElse(Map.of()));
    }
  }

  private final Threads threads;
  private final ObjectProperty<@Nullable Fleet> fleet = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable DriftlineException> failure = new SimpleObjectProperty<>();
  private final ObjectProperty<List<HostState>> hosts = new SimpleObjectProperty<>(List.of());
  private final BooleanProperty reading = new SimpleBooleanProperty();
  private final BooleanProperty pinned = new SimpleBooleanProperty();
  private final StringProperty notice = new SimpleStringProperty("");
  private final Rereads rereads = new Rereads();
  private final ChangesViewModel changes = new ChangesViewModel();

  /** The hosts whose own read began after the whole fleet's, and so is the newer. */
  private final Set<String> overtaken = new HashSet<>();

  private List<StackReport> stacks = List.of();
  private @Nullable Arrival arriving;
  private Set<String> syncingOn = Set.of();
  private FleetOpener opener;
  private Optional<LastKnown> lastKnown = Optional.empty();
  private List<StackReport> stored = List.of();

  /** Counts reads, so that a late answer cannot overwrite a newer one. */
  private long latestRead;

  public FleetViewModel(FleetOpener opener, Threads threads) {
    this.opener = opener;
    this.threads = threads;
  }

  /** Null while it opens, and after a failure. */
  public ObservableValue<@Nullable Fleet> fleet() {
    return fleet;
  }

  /** Why there is nothing to show, such as a fault in the workspace file. */
  public ObservableValue<@Nullable DriftlineException> failure() {
    return failure;
  }

  public ObservableValue<List<HostState>> hosts() {
    return hosts;
  }

  public ChangesViewModel changes() {
    return changes;
  }

  public ObservableValue<Boolean> reading() {
    return reading;
  }

  /** True while a sync runs on the fleet, which may then not be swapped for another. */
  public ObservableValue<Boolean> pinned() {
    return pinned;
  }

  /** A line for the status bar, which lasts until the next read. */
  public StringProperty notice() {
    return notice;
  }

  /** Only the images of declared stacks are checked, and only through a live engine. */
  public ObservableValue<Boolean> hasNoImagesToCheck() {
    return fleet
        .map(current ->
            current.recorded()
                || (current.workspace().stacks().isEmpty()
                    && current.workspace().discovery().hosts().isEmpty()))
        .orElse(true);
  }

  public boolean isRecorded() {
    Fleet current = fleet.get();
    return current != null && current.recorded();
  }

  public Optional<Path> workspaceFile() {
    return Optional.ofNullable(fleet.get()).map(current -> current.workspace().file());
  }

  /** Empty in the demo, and without a workspace file. */
  public Optional<Path> editableFile() {
    return workspaceFile().filter(_ -> !isRecorded());
  }

  /** With those that the hosts have revealed. */
  public Stream<StackConfig> declaredStacks() {
    return Stream.ofNullable(fleet.get()).flatMap(open -> open.known().stacks().stream());
  }

  /** A source inside the workspace's folder is named from there. */
  public String shorten(String source) {
    return workspaceFile()
        .map(Path::getParent)
        .map(folder -> folder + File.separator)
        .filter(source::startsWith)
        .map(folder -> source.substring(folder.length()))
        .orElse(source);
  }

  public List<StackReport> stacks() {
    return stacks;
  }

  /** As {@link #stacks()}. A read that finds them as they were is no change. */
  public ObservableValue<List<StackReport>> verdicts() {
    return hosts.map(_ -> stacks);
  }

  /** Why a host may not be changed. */
  public Optional<String> readOnly(String host) {
    return Optional.ofNullable(fleet.get()).flatMap(current -> current.workspace().readOnly(host));
  }

  public void switchTo(FleetOpener next) {
    if (!pinned.get()) {
      opener = next;
      close();
      failure.set(null);
      refresh();
    }
  }

  /** Shows these refs, by source, in place of the workspace's own. */
  public void preview(Map<String, String> refs) {
    if (!pinned.get() && opener instanceof WorkspaceOpener workspace) {
      opener = workspace.previewing(refs);
      refresh();
    }
  }

  /** Reads the workspace file and the hosts again. The old rows stay until each host answers. */
  public void refresh() {
    refreshAfter(CompletableFuture.completedFuture(true));
  }

  /** Lists the hosts now, and reads them once {@code go} is done. */
  public void refreshAfter(CompletableFuture<?> go) {
    load((current, progress) -> {
      go.join();
      return current.read(Scope.ALL, progress);
    });
  }

  /** Leaves the hosts and their connections alone if the workspace says what it said. */
  public void refreshIfWorkspaceChanged() {
    Fleet before = fleet.get();
    FleetOpener source = opener;
    threads.run(
        () -> source.open(before),
        opened -> {
          if (!opened.equals(before)) {
            Fleet current = fleet.get();
            if (current == null || !current.workspace().equals(opened.workspace())) {
              refresh();
            }
            threads.background().execute(opened::close);
          }
        },
        error -> refresh());
  }

  /** Reads one host again, and shows that it does. */
  public void retry(String host) {
    change(host, HostState::whileReading);
    reread(host);
  }

  /** Reads one host again, quietly. One that is being synced waits for the end of that. */
  public void reread(String host) {
    reread(host, true);
  }

  /** As {@link #reread(String)}, but only what the fleet's watch saw change. */
  public void catchUp(String host) {
    reread(host, false);
  }

  private void reread(String host, boolean askedWhole) {
    rereads.ask(
        host,
        askedWhole,
        (whole, ended) -> {
          Fleet current = fleet.get();
          if (current == null
              || syncingOn.contains(host)
              || !current.workspace().hosts().containsKey(host)) {
            ended.run();
            return;
          }
          overtaken.add(host);
          Answers answers = new Answers(hosts.get());
          threads.run(
              () -> answers.in(whole ? current.read(Scope.onHost(host)) : current.catchUp(host)),
              found -> {
                Answer answer = found.get(host);
                if (answer != null && overtaken.contains(host)) {
                  change(host, old -> old.answered(answer).withNotesOf(old.stacks()));
                }
                ended.run();
              },
              error -> {
                overtaken.remove(host);
                notice.set(error.getMessage());
                ended.run();
              });
        });
  }

  /** Notes that what was last read from a host was still true at that time. */
  public void confirmedUntil(String host, Instant time) {
    change(host, old -> old.confirmedUntil(time));
  }

  /** As {@link #pin()}, and keeps the sync's own half-done steps from showing as drift. */
  public void pin(Set<String> hosts) {
    syncingOn = hosts;
    pin();
  }

  public void pin() {
    pinned.set(true);
    if (reading.get()) {
      refresh(); // supersedes a read that might be about to swap the fleet
    }
  }

  public void unpin() {
    syncingOn = Set.of();
    pinned.set(false);
  }

  /** Shows a stack's newest report without waiting for a read. */
  public void update(StackReport stack) {
    change(stack.id().host(), host -> host.with(stack));
  }

  public void close() {
    store();
    lastKnown = Optional.empty();
    latestRead++;
    overtaken.clear();
    replaceFleet(null);
    show(List.of());
    reading.set(false);
  }

  private void load(BiFunction<Fleet, Consumer<Report>, Report> read) {
    long turn = ++latestRead;
    Fleet before = fleet.get();
    FleetOpener source = pinned.get() && before != null ? current -> before : opener;
    notice.set("");
    reading.set(true);
    threads.run(
        () -> Opening.of(source, before),
        opening -> {
          Fleet opened = opening.fleet();
          if (turn == latestRead) {
            adopt(opening);
            // Another workspace may mask more of the same files.
            Answers answers = new Answers(opened.equals(before) ? hosts.get() : List.of());
            Consumer<Arrival> progress = threads.newestOnly(this::receive);
            threads.run(
                () -> {
                  Report report =
                      read.apply(
                          opened,
                          soFar -> progress.accept(new Arrival(turn, answers.in(soFar), () -> {})));
                  return new Arrival(turn, answers.in(report), this::finish);
                },
                this::receive,
                error -> fail(turn, error));
          } else if (!opened.equals(before)) {
            threads.background().execute(opened::close);
          }
        },
        error -> fail(turn, error));
  }

  private void change(String host, UnaryOperator<HostState> change) {
    show(
        hosts.get().stream()
            .map(each -> each.name().equals(host) ? change.apply(each) : each)
            .toList());
  }

  private void adopt(Opening opening) {
    Fleet opened = opening.fleet();
    if (!opened.equals(fleet.get())) {
      lastKnown = opening.lastKnown();
    }
    overtaken.clear();
    Map<String, HostState> known =
        hosts.get().stream().collect(Collectors.toMap(HostState::name, host -> host));
    show(
        opened.workspace().hosts().entrySet().stream()
            .map(host ->
                known.getOrDefault(
                    host.getKey(),
                    HostState.unread(
                        host.getKey(), host.getValue(), opening.earlier().get(host.getKey()))))
            .map(HostState::whileReading)
            .toList());
    replaceFleet(opened);
    failure.set(null);
  }

  private void receive(Arrival arrival) {
    if (arrival.turn() == latestRead) {
      boolean idle = arriving == null;
      arriving = arrival;
      if (idle) {
        showSome();
      }
    }
  }

  private void showSome() {
    Arrival arrival = arriving;
    arriving = null;
    if (arrival == null || arrival.turn() != latestRead) {
      return;
    }
    List<HostState> next = new ArrayList<>();
    int room = SERVICES_AT_ONCE;
    boolean complete = true;
    for (HostState host : hosts.get()) {
      Answer answer = arrival.answers().get(host.name());
      if (answer == null) {
        next.add(host);
      } else if (overtaken.contains(host.name())) {
        next.add(host.withNotesOf(answer.stacks()));
      } else if (host.hasStacksOf(answer)) {
        next.add(host.answered(answer));
      } else if (room > 0) {
        room -= answer.stacks().stream().mapToInt(stack -> stack.services().size()).sum();
        next.add(host.answered(answer));
      } else {
        complete = false;
        next.add(host);
      }
    }
    arriving = complete ? null : arrival;
    show(List.copyOf(next));
    if (complete) {
      arrival.shown().run();
    } else {
      threads.ui().execute(this::showSome);
    }
  }

  private void show(List<HostState> next) {
    List<StackReport> all = new ArrayList<>(stacks.size());
    next.forEach(host -> all.addAll(host.stacks()));
    if (!Same.elements(all, stacks)) {
      stacks = List.copyOf(all);
    }
    hosts.set(next);
  }

  private void finish() {
    reading.set(false);
    notice.set("");
    if (!Same.elements(stored, stacks)) {
      store();
    }
  }

  /** A host that is still awaited may show another workspace's verdicts. */
  private void store() {
    List<HostState> now = hosts.get();
    if (now.stream().noneMatch(HostState::reading)) {
      stored = stacks;
      lastKnown.ifPresent(file -> threads.background().execute(() -> file.write(now)));
    }
  }

  private void fail(long turn, DriftlineException error) {
    if (turn != latestRead) {
      return;
    }
    if (pinned.get()) {
      reading.set(false);
      notice.set(error.getMessage());
    } else {
      failure.set(error);
      close();
    }
  }

  private void replaceFleet(@Nullable Fleet next) {
    Fleet old = fleet.get();
    fleet.set(next);
    if (old != null && !old.equals(next)) {
      threads.background().execute(old::close);
    }
  }
}
