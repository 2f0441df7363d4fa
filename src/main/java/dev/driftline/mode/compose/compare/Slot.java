package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.drift.fields.Value;
import java.util.Map;

/** Where a field lies in a create request. One slot reads every side, so they normalise alike. */
public interface Slot {
  /** The values by key. A field that has no keys uses the empty one. */
  Map<String, Value> read(Side side);

  /** Makes {@code request} hold what {@code from} holds. */
  void copy(String key, Side from, ObjectNode request);
}
