package dev.driftline.lab;

import dev.driftline.base.Computer;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

final class LabCondition implements ExecutionCondition {
  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    Lab lab = Lab.get();
    if (lab.isUp()) {
      return ConditionEvaluationResult.enabled("the lab is up");
    }
    String reason =
        "no lab answers at "
            + lab.folder()
            + "; as root, run \"src/test/lab/lab up\" and then the tests";
    if (Computer.current().variable("CI").isPresent()) {
      throw new IllegalStateException("CI runs every test, but " + reason);
    }
    System.err.println(
        "Skipping " + context.getDisplayName() + ": " + reason); // Maven shows only a count
    return ConditionEvaluationResult.disabled(reason);
  }
}
