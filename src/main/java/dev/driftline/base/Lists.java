package dev.driftline.base;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** What {@link List} lacks. */
public final class Lists {
  private Lists() {}

  public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
    return Stream.<T>concat(first.stream(), second.stream()).toList();
  }
}
