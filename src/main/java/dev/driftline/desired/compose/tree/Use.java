package dev.driftline.desired.compose.tree;

import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.VariableUse.Resolution;
import java.util.List;

/** A variable in a value whose place in the model is not yet known. */
public record Use(
    String variable, Resolution resolution, String value, Origin origin, List<Use> behind) {
  @Override
  public String toString() {
    return variable + " at " + origin; // the value may be a secret
  }
}
