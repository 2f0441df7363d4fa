package dev.driftline.mode.compose.compare;

import dev.driftline.drift.fields.Format;
import dev.driftline.drift.fields.JsonField;
import dev.driftline.drift.report.Remedy;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A row of the catalogue.
 *
 * @param name Compose's name for it; a {@code *} stands for each of the slot's keys
 * @param attributes where a service may set it, the one that wins first
 * @param rule for the manual: what counts as the same
 * @param swarm where a swarm service's spec has it, if that is as plain
 */
public record Field(
    String name,
    Slot slot,
    List<String> attributes,
    Fix fix,
    Caveat caveat,
    String rule,
    @Nullable JsonField swarm) {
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
        "",
        null);
  }

  Field from(String... written) {
    return new Field(name, slot, List.of(written), fix, caveat, rule, swarm);
  }

  Field fixedBy(Fix how) {
    return new Field(name, slot, attributes, how, caveat, rule, swarm);
  }

  Field unless(Caveat another) {
    Caveat both =
        (comparison, key, declared) ->
            caveat
                .about(comparison, key, declared)
                .or(() -> another.about(comparison, key, declared));
    return new Field(name, slot, attributes, fix, both, rule, swarm);
  }

  Field rule(String text) {
    return new Field(name, slot, attributes, fix, caveat, text, swarm);
  }

  /** {@code pointer} starts at the spec's task template. */
  Field inSwarm(String pointer, Format format) {
    return inSwarm(JsonField.whole("/TaskTemplate/" + pointer, format));
  }

  Field inSwarm(JsonField place) {
    return new Field(name, slot, attributes, fix, caveat, rule, place);
  }

  String name(String key) {
    return name.replace("*", key);
  }
}
