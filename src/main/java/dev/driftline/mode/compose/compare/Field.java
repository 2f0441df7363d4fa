package dev.driftline.mode.compose.compare;

import dev.driftline.drift.report.Remedy;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/**
 * A row of the catalogue.
 *
 * @param name Compose's name for it; a {@code *} stands for each of the slot's keys
 * @param attributes where a service may set it, the one that wins first
 * @param rule for the manual: what counts as the same
 */
public record Field(
    String name, Slot slot, List<String> attributes, Fix fix, Caveat caveat, String rule) {
  /** A difference is corrected by {@code best} where that {@code works} for the key. */
  record Fix(Remedy best, BiPredicate<Comparison, String> works, Remedy otherwise) {
    Remedy of(Comparison comparison, String key) {
      return works.test(comparison, key) ? best : otherwise;
    }
  }

  /** Why a difference might not be drift. */
  public interface Caveat {
    Optional<String> about(Comparison comparison, String key, boolean declared);
  }

  static Field of(String name, Slot slot) {
    return new Field(
        name,
        slot,
        List.of(name),
        Fixes.RECREATE,
        (comparison, key, declared) -> Optional.empty(),
        "");
  }

  Field from(String... written) {
    return new Field(name, slot, List.of(written), fix, caveat, rule);
  }

  Field fixedBy(Fix how) {
    return new Field(name, slot, attributes, how, caveat, rule);
  }

  Field unless(Caveat another) {
    Caveat both =
        (comparison, key, declared) ->
            caveat
                .about(comparison, key, declared)
                .or(() -> another.about(comparison, key, declared));
    return new Field(name, slot, attributes, fix, both, rule);
  }

  Field rule(String text) {
    return new Field(name, slot, attributes, fix, caveat, text);
  }

  String name(String key) {
    return name.replace("*", key);
  }
}
