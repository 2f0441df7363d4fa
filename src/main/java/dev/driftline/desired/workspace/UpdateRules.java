package dev.driftline.desired.workspace;

import dev.driftline.base.Worded;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * Which newer images one service is offered.
 *
 * @param skip tags and digests that are passed over
 * @param pattern a regular expression that an offered tag must match whole; empty for any
 */
public record UpdateRules(List<String> skip, Step maxStep, String pattern, Duration minAge) {
  public static final UpdateRules DEFAULT =
      new UpdateRules(List.of(), Step.MAJOR, "", Duration.ZERO);
  public static final String AGES = "hours, days or weeks, such as 12h, 7d or 2w";
  private static final Pattern AGE = Pattern.compile("(\\d{1,4})([hdw])");

  /** How far an update goes, from the smallest step to the largest. */
  public enum Step implements Worded {
    /** The same tag, rebuilt. */
    DIGEST,
    PATCH,
    MINOR,
    MAJOR
  }

  /** By service. A host's rules for a service take the place of the stack's. */
  static Map<String, UpdateRules> read(List<Section> layers) {
    Map<String, UpdateRules> rules = new HashMap<>();
    layers.forEach(layer ->
        layer.entries("updates").forEach(service -> rules.put(service.key(), read(service))));
    return Map.copyOf(rules);
  }

  public boolean allows(Step step) {
    return step.compareTo(maxStep) <= 0;
  }

  public UpdateRules skipping(String version) {
    return new UpdateRules(
        Stream.concat(skip.stream(), Stream.of(version)).distinct().toList(),
        maxStep,
        pattern,
        minAge);
  }

  /** As the workspace spells it, such as {@code 7d}; empty for none. */
  public String minAgeText() {
    if (minAge.isZero()) {
      return "";
    }
    return minAge.toHoursPart() == 0 ? minAge.toDays() + "d" : minAge.toHours() + "h";
  }

  private static UpdateRules read(Setting service) {
    Section keys = Section.of(service, List.of("skip", "max_step", "pattern", "min_age"));
    return new UpdateRules(
        keys.texts("skip"),
        keys.get("max_step").map(step -> step.choice(Step.values())).orElse(Step.MAJOR),
        keys.get("pattern").map(UpdateRules::pattern).orElse(""),
        keys.get("min_age").map(UpdateRules::age).orElse(Duration.ZERO));
  }

  private static String pattern(Setting setting) {
    try {
      return Pattern.compile(setting.text()).pattern();
    } catch (PatternSyntaxException e) {
      throw setting.mustBe("a regular expression, such as '16\\..*'");
    }
  }

  private static Duration age(Setting setting) {
    return age(setting.text()).orElseThrow(() -> setting.mustBe(AGES));
  }

  /** Empty unless it is one of the {@link #AGES}. */
  public static Optional<Duration> age(String text) {
    Matcher age = AGE.matcher(text);
    if (!age.matches()) {
      return Optional.empty();
    }
    int hours =
        switch (age.group(2)) {
          case "h" -> 1;
          case "d" -> 24;
          default -> 7 * 24;
        };
    return Optional.of(Duration.ofHours(hours * Long.parseLong(age.group(1))));
  }
}
