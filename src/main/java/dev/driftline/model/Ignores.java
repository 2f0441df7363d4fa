package dev.driftline.model;

import java.util.List;

/** A stack's {@code ignore} patterns: {@code service.field}, where {@code *} matches any text. */
public final class Ignores {
  public static final Ignores NONE = new Ignores(List.of());

  private final List<String> patterns;

  public Ignores(List<String> patterns) {
    this.patterns = List.copyOf(patterns);
  }

  /** A pattern that names a field also covers the fields under it. */
  public boolean covers(String service, String field) {
    return covers(service + "." + field);
  }

  /** For a network's or volume's field, as in {@code networks.backend.driver}. */
  public boolean covers(String name) {
    return patterns.stream()
        .anyMatch(pattern -> Globs.matches(pattern, name) || Globs.matches(pattern + ".*", name));
  }
}
