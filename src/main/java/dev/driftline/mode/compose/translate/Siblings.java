package dev.driftline.mode.compose.translate;

import dev.driftline.actual.state.Container;
import java.util.List;

/** The containers that a stack's services have now. */
public interface Siblings {
  /** In replica order; empty when the service has none. */
  List<Container> of(String service);
}
