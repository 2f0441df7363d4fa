package dev.driftline.desired.edit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.UpdateRules;

/** Writes a service's rules for updates into a workspace. */
public final class UpdateRuleEdits {
  private UpdateRuleEdits() {}

  /**
   * They go where they take effect: into the host's override if that has the service, and else to
   * the whole stack.
   */
  public static void set(WorkspaceEdits edits, StackId stack, String service, UpdateRules rules) {
    ObjectNode keys = Json.object();
    if (!rules.skip().isEmpty()) {
      keys.set("skip", Json.array(rules.skip()));
    }
    if (rules.maxStep() != UpdateRules.DEFAULT.maxStep()) {
      keys.put("max_step", rules.maxStep().word());
    }
    if (!rules.pattern().isEmpty()) {
      keys.put("pattern", rules.pattern());
    }
    if (!rules.minAge().isZero()) {
      keys.put("min_age", rules.minAgeText());
    }
    String[] override = {"stacks", stack.name(), "overrides", stack.host(), "updates", service};
    if (!edits.get(override).isMissingNode()) {
      edits.set(keys, override);
    } else if (!keys.isEmpty()) {
      edits.set(keys, "stacks", stack.name(), "updates", service);
    } else if (edits.remove("stacks", stack.name(), "updates", service)
        && edits.get("stacks", stack.name(), "updates").isEmpty()) {
      edits.remove("stacks", stack.name(), "updates");
    }
  }
}
