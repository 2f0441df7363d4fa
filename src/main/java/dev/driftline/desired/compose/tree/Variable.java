package dev.driftline.desired.compose.tree;

import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.VariableUse;
import java.util.List;

/** A variable's value, and the uses of other variables from which an env file built it. */
public record Variable(String value, List<Use> uses) {
  static Variable of(String value) {
    return new Variable(value, List.of());
  }

  public Use usedAs(String name, Origin origin) {
    return new Use(name, VariableUse.Resolution.SET, value, origin, uses);
  }

  @Override
  public String toString() {
    return "Variable"; // the value may be a secret
  }
}
