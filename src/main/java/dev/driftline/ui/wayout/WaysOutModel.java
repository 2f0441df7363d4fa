package dev.driftline.ui.wayout;

import dev.driftline.check.Undeclared;
import dev.driftline.fleet.Fleet;
import dev.driftline.model.Desk;
import dev.driftline.report.StackId;
import dev.driftline.ui.state.FleetViewModel;
import dev.driftline.ui.state.Selection;
import dev.driftline.ui.state.Subject;
import dev.driftline.ui.state.Threads;
import dev.driftline.workspace.Exemptions;
import dev.driftline.workspace.StackConfig;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What the ways out need of the open fleet. None of them changes a host. */
public record WaysOutModel(FleetViewModel fleet, Selection selection, Threads threads, Desk desk) {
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
    return new Exemptions(fleet.workspaceFile().orElseThrow(), desk);
  }

  Optional<StackConfig> config(StackId stack) {
    return Stream.ofNullable(fleet.fleet().getValue())
        .flatMap(open -> open.workspace().stacks().stream())
        .filter(config -> config.id().equals(stack))
        .findFirst();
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
