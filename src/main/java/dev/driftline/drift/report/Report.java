package dev.driftline.drift.report;

import dev.driftline.base.StackId;
import java.util.List;
import java.util.Optional;

/** Every host and stack that was asked about, in the workspace's order. */
public record Report(List<HostReport> hosts, List<StackReport> stacks) {
  public Optional<StackReport> stack(StackId id) {
    return stacks.stream().filter(stack -> stack.id().equals(id)).findFirst();
  }
}
