package dev.driftline.feature.keep;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A value as a compose file spells it, which may hold variables. */
record Interpolated(String text) {
  /** Groups: a name in braces, its operator, the text after that, or a bare name. */
  private static final Pattern USE =
      Pattern.compile("\\$\\$|\\$\\{(\\w++)(:?[-?+])?+([^}]*+)}|\\$([A-Za-z_]\\w*+)");

  List<String> variables() {
    return uses().stream().map(Interpolated::name).toList();
  }

  String expand(Map<String, String> values) {
    return USE.matcher(text)
        .replaceAll(use ->
            Matcher.quoteReplacement(
                use.group().equals("$$")
                    ? "$"
                    : values.getOrDefault(name(use), hasDefault(use) ? use.group(3) : "")));
  }

  /** What its one variable would have to be for it to read as {@code live}. */
  Optional<String> solve(String live) {
    if (uses().size() != 1) {
      return Optional.empty();
    }
    MatchResult use = uses().getFirst();
    String prefix = text.substring(0, use.start()).replace("$$", "$");
    String suffix = text.substring(use.end()).replace("$$", "$");
    return live.startsWith(prefix) && live.substring(prefix.length()).endsWith(suffix)
        ? Optional.of(live.substring(prefix.length(), live.length() - suffix.length()))
        : Optional.empty();
  }

  /** The same text with another default for its one variable; empty if it has none. */
  Optional<String> withDefault(String value) {
    return Optional.of(uses().getFirst())
        .filter(Interpolated::hasDefault)
        .map(use ->
            text.substring(0, use.start(3))
                + value.replace("$", "$$")
                + text.substring(use.end(3)));
  }

  private List<MatchResult> uses() {
    return USE.matcher(text).results().filter(use -> !use.group().equals("$$")).toList();
  }

  private static boolean hasDefault(MatchResult use) {
    return use.group(2) != null && use.group(2).endsWith("-");
  }

  private static String name(MatchResult use) {
    return use.group(1) == null ? use.group(4) : use.group(1);
  }

  @Override
  public String toString() {
    return variables().toString(); // the text may be a secret
  }
}
