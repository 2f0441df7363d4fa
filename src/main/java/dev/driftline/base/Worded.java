package dev.driftline.base;

import java.util.Locale;

/** An enum constant whose name is also its word in JSON, in the commands and in the window. */
public interface Worded {
  String name();

  /** As in JSON: {@code in-sync}. */
  default String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** As in the window: {@code In sync}. */
  default String label() {
    return name().charAt(0) + word().substring(1).replace('-', ' ');
  }
}
