package dev.driftline.app.ui.sidebar;

import dev.driftline.app.ui.overview.Place;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.HostState;
import dev.driftline.app.ui.state.NameOrder;
import dev.driftline.app.ui.state.Words;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.report.Revision;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;

/** Sums up each host and each source. */
public final class SidebarViewModel {
  /** How the last attempt to read it went. */
  public enum State {
    READING,
    READ,
    FAILED
  }

  /**
   * One host or source.
   *
   * @param drifting how many of its stacks are drifted or missing
   * @param problem why it failed; empty unless it did
   */
  public record Entry(
      Place place, String name, String caption, State state, long drifting, String problem) {}

  /** As in {@code 28.5.2+dfsg4}. */
  private static final Pattern PACKAGERS_SUFFIX = Pattern.compile("\\+\\S*");

  private final ObservableValue<List<Entry>> hosts;
  private final ObservableValue<List<Entry>> sources;

  public SidebarViewModel(FleetViewModel fleet) {
    hosts =
        fleet
            .hosts()
            .map(all ->
                all.stream()
                    .map(host -> host(host, fleet.readOnly(host.name()).isPresent()))
                    .toList());
    sources = fleet.verdicts().map(all -> sourcesOf(fleet));
  }

  public ObservableValue<List<Entry>> hosts() {
    return hosts;
  }

  public ObservableValue<List<Entry>> sources() {
    return sources;
  }

  private static Entry host(HostState host, boolean readOnly) {
    State settled = host.error().isPresent() ? State.FAILED : State.READ;
    String caption =
        Optional.ofNullable(host.report())
            .map(report ->
                Objects.requireNonNullElse(
                    report.engine(),
                    host.lastSeen() == null
                        ? "Unreachable"
                        : "Last seen " + host.lastSeen().time()))
            .map(engine -> PACKAGERS_SUFFIX.matcher(engine).replaceFirst(""))
            .orElse("Reading…");
    return new Entry(
        new Place.Host(host.name()),
        host.name(),
        readOnly ? "Read-only, " + caption : caption,
        host.reading() ? State.READING : settled,
        drifting(host.stacks()),
        host.error().orElse(""));
  }

  private static List<Entry> sourcesOf(FleetViewModel fleet) {
    Map<String, List<StackReport>> bySource = new HashMap<>();
    for (StackReport stack : fleet.stacks()) {
      if (!stack.details().title().isEmpty()) {
        bySource.computeIfAbsent(stack.details().title(), source -> new ArrayList<>()).add(stack);
      }
    }
    return NameOrder.of(bySource.keySet()).stream()
        .map(source -> source(source, bySource.getOrDefault(source, List.of())))
        .toList();
  }

  private static Entry source(String source, List<StackReport> stacks) {
    long count = stacks.stream().map(stack -> stack.id().name()).distinct().count();
    Optional<String> problem =
        stacks.stream()
            .filter(stack -> stack.sync() == SyncState.UNKNOWN)
            .flatMap(stack ->
                stack.findings().stream()
                    .filter(
                        finding -> finding.kind() == Kind.SOURCE && finding.level() != Level.NOTE)
                    .map(
                        finding -> (count > 1 ? stack.id().name() + ": " : "") + finding.message()))
            .findFirst();
    return new Entry(
        new Place.Source(source),
        source,
        stacks.stream()
            .flatMap(stack -> Stream.ofNullable(stack.details().revision()))
            .map(Revision::name)
            .findFirst()
            .orElse(Words.count(count, "stack")),
        problem.isPresent() ? State.FAILED : State.READ,
        drifting(stacks),
        problem.orElse(""));
  }

  private static long drifting(List<StackReport> stacks) {
    return stacks.stream()
        .filter(stack -> stack.sync() == SyncState.DRIFTED || stack.sync() == SyncState.MISSING)
        .count();
  }
}
