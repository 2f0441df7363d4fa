package dev.driftline.app.ui.state;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares by identity. Reports are large, and one that has not changed keeps its instance. */
public final class Same {
  private Same() {}

  @SuppressWarnings("ReferenceEquality") // the point of it
  public static boolean instance(@Nullable Object one, @Nullable Object other) {
    return one == other;
  }

  public static boolean elements(List<?> ones, List<?> others) {
    if (ones.size() != others.size()) {
      return false;
    }
    for (int at = 0; at < ones.size(); at++) {
      if (!instance(ones.get(at), others.get(at))) {
        return false;
      }
    }
    return true;
  }
}
