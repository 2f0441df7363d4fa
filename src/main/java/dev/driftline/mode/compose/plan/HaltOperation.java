package dev.driftline.mode.compose.plan;

import dev.driftline.actual.state.Container;
import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.Operation;

/** What parks or retires a compose stack. */
public sealed interface HaltOperation extends Operation
    permits HaltOperation.Stop,
        HaltOperation.Remove,
        ComposeOperation.RemoveNetwork,
        ComposeOperation.Sweep,
        ComposeOperation.BackUp {
  /** Stops a container, after its {@code pre_stop} hooks. */
  record Stop(Container container, String reason) implements HaltOperation {
    @Override
    public Action action() {
      return Action.STOP;
    }

    @Override
    public String target() {
      return container.name();
    }
  }

  /** Stops it likewise, and removes it. Its volumes stay. */
  record Remove(Container container, String reason) implements HaltOperation {
    @Override
    public Action action() {
      return Action.REMOVE;
    }

    @Override
    public String target() {
      return container.name();
    }
  }
}
