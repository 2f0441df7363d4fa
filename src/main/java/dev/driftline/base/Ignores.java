package dev.driftline.base;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A stack's {@code ignore} patterns and its holds: {@code service.field}, where {@code *} matches
 * any text. Holds are judged at one moment, so that none expires halfway through a verdict.
 */
public final class Ignores {
  public static final Ignores NONE = new Ignores(List.of());

  private final List<String> patterns;
  private final List<Hold> holds;
  private final Instant now;

  public Ignores(List<String> patterns) {
    this(patterns, List.of(), Instant.EPOCH);
  }

  public Ignores(List<String> patterns, List<Hold> holds, Instant now) {
    this.patterns = List.copyOf(patterns);
    this.holds = List.copyOf(holds);
    this.now = now;
  }

  /** A pattern that names a field also covers the fields under it. */
  public static boolean matches(String pattern, String name) {
    return Globs.matches(pattern, name) || Globs.matches(pattern + ".*", name);
  }

  public Ignores plus(List<String> more) {
    return new Ignores(Lists.concat(patterns, more), holds, now);
  }

  /** The patterns, and the fields whose holds have not expired. */
  public List<String> inForce() {
    return Stream.concat(
            patterns.stream(), holds.stream().filter(hold -> hold.inForce(now)).map(Hold::field))
        .toList();
  }

  public boolean covers(String service, String field) {
    return covers(service + "." + field);
  }

  /** For a network's or volume's field, as in {@code networks.backend.driver}. */
  public boolean covers(String name) {
    return inForce().stream().anyMatch(pattern -> matches(pattern, name));
  }

  /** What its longest hold says, expired or not. Empty if it has none, or is ignored for good. */
  public Optional<String> holdRemark(String name) {
    return holds.stream()
        .filter(hold -> matches(hold.field(), name))
        .max(Comparator.comparing(Hold::until))
        .filter(_ -> patterns.stream().noneMatch(pattern -> matches(pattern, name)))
        .map(hold -> hold.remark(now));
  }
}
