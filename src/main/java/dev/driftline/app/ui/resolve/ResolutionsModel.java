package dev.driftline.app.ui.resolve;

import dev.driftline.app.setup.WorkspaceSetup;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Selection;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.Computer;
import dev.driftline.base.StackId;
import dev.driftline.desired.edit.Exemptions;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.check.Undeclared;
import dev.driftline.fleet.Fleet;
import java.util.Objects;
import java.util.Optional;

/** What the resolutions need of the open fleet. None of them changes a host. */
public record ResolutionsModel(
    FleetViewModel fleet, Selection selection, Threads threads, Computer computer) {
  /** Why nothing can be written; empty when it can. */
  Optional<String> obstacle() {
    if (fleet.isRecorded()) {
      return Optional.of("A recorded fleet cannot be changed.");
    }
    return fleet.workspaceFile().isPresent()
        ? Optional.empty()
        : Optional.of("This is written to a workspace file. Create or open a workspace first.");
  }

  /** Only without an {@link #obstacle}. */
  Fleet open() {
    return Objects.requireNonNull(fleet.fleet().getValue());
  }

  /** Only without an {@link #obstacle}. */
  Exemptions exemptions() {
    return new Exemptions(fleet.workspaceFile().orElseThrow(), computer);
  }

  boolean discovers(String host) {
    Fleet open = fleet.fleet().getValue();
    return open != null && open.workspace().discovers(host);
  }

  /** The work that turns it on. Only without an {@link #obstacle}. */
  Runnable discovery(String host) {
    WorkspaceSetup setup = new WorkspaceSetup(fleet.workspaceFile().orElseThrow(), computer);
    return () -> setup.setDiscover(host, true);
  }

  Optional<StackConfig> config(StackId stack) {
    return fleet.declaredStacks().filter(config -> config.id().equals(stack)).findFirst();
  }

  /** The project or hand-started container that adopting this subject would take. */
  static Optional<String> adoptable(Subject subject) {
    if (!(subject instanceof Subject.InStack part)
        || part.declared()
        || part.stack().services().stream().anyMatch(service -> service.swarm() != null)) {
      return Optional.empty();
    }
    String stack = part.stack().id().name();
    if (stack.equals(Undeclared.STANDALONE)) {
      return part instanceof Subject.OfStack ? Optional.empty() : Optional.of(part.name());
    }
    return stack.startsWith("(") ? Optional.empty() : Optional.of(stack.split(" ", 2)[0]);
  }
}
