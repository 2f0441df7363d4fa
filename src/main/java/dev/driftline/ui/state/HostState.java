package dev.driftline.ui.state;

import dev.driftline.model.HostAddress;
import dev.driftline.report.HostReport;
import dev.driftline.report.Report;
import dev.driftline.report.StackReport;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the window knows of one host.
 *
 * @param report null until it has answered once
 * @param reading whether a newer answer is awaited
 */
public record HostState(
    String name,
    String address,
    @Nullable HostReport report,
    List<StackReport> stacks,
    boolean reading) {

  static HostState unread(String name, HostAddress address) {
    return new HostState(name, address.display(), null, List.of(), true);
  }

  /** Why it could not be read. */
  public Optional<String> error() {
    return Optional.ofNullable(report).map(HostReport::error);
  }

  HostState whileReading() {
    return new HostState(name, address, report, stacks, true);
  }

  /** Stays as it is when the report does not cover this host yet. */
  HostState updatedFrom(Report fresh) {
    return fresh.hosts().stream()
        .filter(host -> host.name().equals(name))
        .findFirst()
        .map(host ->
            new HostState(
                name,
                host.address(),
                host,
                fresh.stacks().stream().filter(stack -> stack.id().host().equals(name)).toList(),
                false))
        .orElse(this);
  }

  HostState with(StackReport fresh) {
    List<StackReport> replaced =
        stacks.stream().map(stack -> stack.id().equals(fresh.id()) ? fresh : stack).toList();
    return new HostState(name, address, report, replaced, reading);
  }
}
