package dev.driftline.compose;

import dev.driftline.compose.VariableUse.Resolution;
import dev.driftline.model.Origin;
import java.util.List;

/** A variable in a value whose place in the model is not yet known. */
record Use(String variable, Resolution resolution, String value, Origin origin, List<Use> behind) {
  @Override
  public String toString() {
    return variable + " at " + origin; // the value may be a secret
  }
}
