package dev.driftline.fleet.scan;

import dev.driftline.base.DriftlineException;
import dev.driftline.desired.source.WorkFolder;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.trust.Command;
import dev.driftline.desired.trust.Launch;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncFailure;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.RunCommand;
import dev.driftline.drift.secrets.Secrets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A stack's {@code before_sync} commands, which lead the plan of every mode. */
public record BeforeSync(StackFiles source) {
  private static final Duration LIMIT = Duration.ofHours(1);

  public List<Command> commands() {
    return source.beforeSync();
  }

  /** A sync that changes nothing needs no backup. */
  List<Operation> lead(List<Operation> operations, Secrets secrets) {
    Stream<Operation> own =
        commands().stream().map(command -> new RunCommand(secrets.text(command.line())));
    return operations.isEmpty() ? operations : Stream.concat(own, operations.stream()).toList();
  }

  /** The plan as its mode made it. */
  public static Plan rest(Plan plan) {
    List<Operation> operations =
        plan.operations().stream().filter(operation -> !(operation instanceof RunCommand)).toList();
    return new Plan(
        plan.before(), plan.options(), plan.basis(), operations, plan.leftAlone(), plan.cautions());
  }

  /** They are the first steps of the plan. A failure skips all others, and is thrown. */
  public void run(Plan plan, SyncListener listener) {
    Map<String, String> environment =
        source.computer().with(source.config().commandVariables()).environment();
    List<Command> commands = commands();
    for (int index = 0; index < commands.size(); index++) {
      Step step = new Step(index, listener);
      step.doing("");
      try (WorkFolder folder = source.workFolder()) {
        source.commands().stream(
            commands.get(index),
            new Launch(folder.path(), environment, LIMIT),
            step::output,
            listener::cancelled);
      } catch (DriftlineException e) {
        step.report(StepState.FAILED, e.getMessage());
        IntStream.range(index + 1, plan.operations().size())
            .forEach(later -> listener.step(later, StepState.SKIPPED, ""));
        throw new SyncFailure("Nothing was changed. " + e.getMessage());
      }
      step.report(StepState.DONE, "");
    }
  }

  /** For the {@link #rest} of the plan, whose steps count from 0 again. */
  public SyncListener after(SyncListener listener) {
    int offset = commands().size();
    return listener.renumbered(step -> offset + step);
  }
}
