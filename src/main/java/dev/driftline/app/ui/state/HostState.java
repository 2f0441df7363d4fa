package dev.driftline.app.ui.state;

import dev.driftline.base.HostAddress;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.StackReport;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the window knows of one host.
 *
 * @param report null until it has answered once
 * @param reading whether a newer answer is awaited
 * @param lastSeen null until it has been reached once, in this run or an earlier one
 */
public record HostState(
    String name,
    String address,
    @Nullable HostReport report,
    List<StackReport> stacks,
    boolean reading,
    @Nullable LastSeen lastSeen) {

  static HostState unread(String name, HostAddress address, @Nullable LastSeen earlier) {
    return new HostState(name, address.display(), null, List.of(), true, earlier);
  }

  /**
   * What an earlier run saw, until the host answers. It is only drawn in the tree: as it is not
   * among the {@link #stacks}, nothing can select it, plan from it, export it or alert on it.
   */
  public Optional<LastSeen> lastKnown() {
    return report == null ? Optional.ofNullable(lastSeen) : Optional.empty();
  }

  /** Why it could not be read. */
  public Optional<String> error() {
    return Optional.ofNullable(report).map(HostReport::error);
  }

  HostState whileReading() {
    return new HostState(name, address, report, stacks, true, lastSeen);
  }

  HostState answered(Answer answer) {
    HostReport host = answer.report();
    if (!reading && host.equals(report) && hasStacksOf(answer)) {
      return this;
    }
    return new HostState(
        name,
        host.address(),
        host,
        answer.stacks(),
        false,
        host.reachable() ? new LastSeen(host.readAt(), answer.stacks()) : lastSeen);
  }

  boolean hasStacksOf(Answer answer) {
    return Same.elements(stacks, answer.stacks());
  }

  HostState with(StackReport fresh) {
    List<StackReport> replaced =
        stacks.stream().map(stack -> stack.id().equals(fresh.id()) ? fresh : stack).toList();
    return new HostState(name, address, report, replaced, reading, lastSeen);
  }

  HostState withNotesOf(List<StackReport> earlier) {
    List<StackReport> noted =
        stacks.stream().map(stack -> CarriedNotes.onto(stack, earlier)).toList();
    return new HostState(name, address, report, noted, reading, lastSeen);
  }

  HostState confirmedUntil(Instant time) {
    return lastSeen == null || time.isBefore(lastSeen.at())
        ? this
        : new HostState(
            name, address, report, stacks, reading, new LastSeen(time, lastSeen.stacks()));
  }
}
