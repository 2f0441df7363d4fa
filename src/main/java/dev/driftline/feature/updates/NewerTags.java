package dev.driftline.feature.updates;

import dev.driftline.base.DriftlineException;
import dev.driftline.desired.workspace.UpdateRules;
import dev.driftline.desired.workspace.UpdateRules.Step;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Picks from a repository's tags those that may follow one tag. */
final class NewerTags {
  private final UpdateRules rules;
  private final Function<String, Optional<Version>> reader;
  private final Optional<Version> current;

  NewerTags(String tag, UpdateRules rules) {
    this.rules = rules;
    Pattern pattern = Pattern.compile(rules.pattern().isEmpty() ? ".*" : rules.pattern());
    reader = other -> Version.of(other, pattern);
    current = Version.ordersTags(pattern) ? reader.apply(tag) : Version.of(tag);
    if (current.isEmpty() && Version.ordersTags(pattern)) {
      throw new DriftlineException(
          "The tag " + tag + " does not match its pattern in the workspace.");
    }
  }

  /** If not, the tags need not be listed. */
  boolean arePossible() {
    return current.isPresent() && rules.allows(Step.PATCH);
  }

  /** For each step that has any, the newest first. */
  Map<Step, List<String>> among(List<String> tags) {
    Map<Step, List<String>> newer = new EnumMap<>(Step.class);
    tags.stream()
        .filter(tag -> !rules.skip().contains(tag))
        .flatMap(tag -> reader.apply(tag).stream())
        .sorted(Version.ORDER.thenComparing(Version::tag).reversed())
        .forEach(version ->
            current
                .flatMap(from -> from.stepTo(version))
                .filter(rules::allows)
                .ifPresent(step ->
                    newer.computeIfAbsent(step, _ -> new ArrayList<>()).add(version.tag())));
    return newer;
  }
}
