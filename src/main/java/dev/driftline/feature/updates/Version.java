package dev.driftline.feature.updates;

import dev.driftline.desired.workspace.UpdateRules.Step;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A tag, read as a version. Only two of one shape can be compared.
 *
 * @param shape all that must stay the same: the text around the numbers, and how many they are
 * @param prerelease its stage and its number; empty for a release
 * @param counters build numbers, such as those of {@code -r2-ls10}
 */
record Version(
    String tag,
    String shape,
    List<BigInteger> numbers,
    List<BigInteger> prerelease,
    List<BigInteger> counters) {
  static final Comparator<Version> ORDER =
      Comparator.comparing(Version::numbers, Version::compare)
          .thenComparing(version -> version.prerelease.isEmpty())
          .thenComparing(Version::prerelease, Version::compare)
          .thenComparing(Version::counters, Version::compare);

  private static final Pattern TAG = Pattern.compile("\\w[\\w.-]{0,127}");
  private static final String DAY = "(?:19|20)\\d\\d[01]\\d[0-3]\\d";

  /** A commit's hash says nothing of order. Dates and Unix times only look like one. */
  private static final Pattern HASH =
      Pattern.compile(
          "(?<![^_.-])(?!(?:"
              + DAY
              + "\\d{0,6}|1\\d{9})(?![^_.-]))(?<!\\d\\.(?=\\d++(?![^_.-])))g?[0-9a-f]{7,64}(?![^_.-])");

  private static final String NUMBERS =
      "(?:19|20)\\d\\d-[01]\\d-[0-3]\\d(?:T\\d\\d-\\d\\d-\\d\\dZ|(?!\\d))|\\d++(?:\\.\\d++)*+";

  /**
   * Where the version stands, the likeliest first: at the start, dotted, after a separator, after a
   * word.
   */
  private static final List<Pattern> PLACES =
      Stream.of("^[vV]?(%s)", "[_.-][vV]?(?=\\d++\\.\\d)(%s)", "[_.-][vV]?(%s)", "[a-zA-Z](%s)")
          .map(place -> Pattern.compile(place.formatted(NUMBERS)))
          .toList();

  /** What these words number is a processor, a system or a piece of work, and no release. */
  private static final Pattern NO_VERSION =
      Pattern.compile(
          "(?i)(?:.*[_.-])?(?:sha|git|commit|pr|mr)[_.-]?|(?:.*[_.-])?(?:amd|arm|armv|aarch|x|x86_|i|ppc|s|riscv|mips|win|ltsc|windowsltsc)");

  private static final Pattern PRERELEASE =
      Pattern.compile(
          "(?i)(?:[_.-]|^|(?<=\\d))(alpha|beta|preview|pre|rc)(?:[_.-]?(\\d++(?:\\.\\d++)*+))?(?![^_.-])|^(a|b|[.-]m)(\\d++)(?![^_.-])");

  /**
   * Groups: what leads a counter, and its number. Any other number is part of a flavour, as in
   * {@code -alpine3.20}.
   */
  private static final Pattern COUNTER =
      Pattern.compile(
          "(?i)((?:^|[_.-])(?:ls|r|rev|b|build|p|post|u|patch|dev|nightly|snapshot|k3s)\\.?|^-v|[_.-](?-i:CU)|^[_-]|(?<=\\d)-(?=\\d++(?:-|$))|[_.-](?="
              + DAY
              + "))(\\d++(?:\\.\\d++)*+)(?![^_.-])");

  private static final List<String> STAGES = List.of("a", "b", "m", "p", "r");
  private static final List<String> GROUPS = List.of("major", "minor", "patch", "build");

  /** Empty for a tag such as {@code latest} or a bare hash. */
  static Optional<Version> of(String tag) {
    if (!TAG.matcher(tag).matches()) {
      return Optional.empty();
    }
    String text = HASH.matcher(tag).replaceAll("#");
    return PLACES.stream()
        .flatMap(place -> place.matcher(text).results())
        .filter(found -> !NO_VERSION.matcher(text.substring(0, found.start(1))).matches())
        .findFirst()
        .map(found ->
            of(
                tag,
                text.substring(0, found.start(1)),
                found.group(1),
                text.substring(found.end(1))));
  }

  /**
   * By a user's pattern, which the tag must match. One with a group named {@code major} also says
   * where the numbers are.
   */
  static Optional<Version> of(String tag, Pattern pattern) {
    Matcher match = pattern.matcher(tag);
    if (!TAG.matcher(tag).matches() || !match.matches()) {
      return Optional.empty();
    }
    if (!ordersTags(pattern)) {
      return of(tag);
    }
    List<BigInteger> numbers =
        GROUPS.stream()
            .map(name -> pattern.namedGroups().containsKey(name) ? match.group(name) : null)
            .map(group -> numbersIn(Objects.requireNonNullElse(group, "")))
            .flatMap(found -> found.isEmpty() ? Stream.of(BigInteger.ZERO) : found.stream())
            .toList();
    return Optional.of(new Version(tag, "", numbers, List.of(), List.of()));
  }

  static boolean ordersTags(Pattern pattern) {
    return pattern.namedGroups().containsKey(GROUPS.getFirst());
  }

  /** The step from here to another version; empty unless that is a newer one of the same kind. */
  Optional<Step> stepTo(Version other) {
    if (!shape.equals(other.shape)
        || ORDER.compare(this, other) >= 0
        || (prerelease.isEmpty() && !other.prerelease.isEmpty())
        || !countsLike(other)) {
      return Optional.empty();
    }
    if (!numbers.getFirst().equals(other.numbers.getFirst())) {
      return Optional.of(Step.MAJOR);
    }
    return Optional.of(
        numbers.size() > 1 && !numbers.get(1).equals(other.numbers.get(1))
            ? Step.MINOR
            : Step.PATCH);
  }

  /**
   * A first number that leaps by two digits is a date or a build's ID, and {@code 20.04.1} beside
   * {@code 4.6.2} is a date too.
   */
  private boolean countsLike(Version other) {
    int grown =
        other.numbers.getFirst().toString().length() - numbers.getFirst().toString().length();
    boolean becomesYear =
        grown > 0
            && numbers.size() > 1
            && other.numbers.getFirst().toString().matches("(19|20)\\d\\d");
    boolean becomesMonth =
        (tag.matches("\\D*\\d+\\.\\d(?!\\d).*")
                || (leapsTo(other) && !tag.matches("\\D*\\d\\d\\.0\\d(?!\\d).*")))
            && other.tag.matches("\\D*\\d\\d\\.0\\d(?!\\d).*");
    return shape.isEmpty() || (grown <= 1 && !becomesYear && !becomesMonth);
  }

  /**
   * Whether the first number grows by so much that the other may be a stray from another series.
   */
  boolean leapsTo(Version other) {
    return other.numbers.getFirst().subtract(numbers.getFirst()).compareTo(BigInteger.valueOf(5))
        > 0;
  }

  private static Version of(String tag, String prefix, String numbers, String suffix) {
    List<BigInteger> prerelease = new ArrayList<>();
    Matcher stage = PRERELEASE.matcher(suffix);
    String rest = suffix;
    if (stage.find()) {
      String word =
          Objects.requireNonNullElse(stage.group(1), stage.group(3))
              .toLowerCase(Locale.ROOT)
              .replaceAll("\\W", "");
      prerelease.add(BigInteger.valueOf(STAGES.indexOf(word.substring(0, 1))));
      prerelease.addAll(numbersIn(stage.group()));
      rest = stage.replaceFirst("");
    }
    rest =
        rest.replaceAll(
            "(?<=[_.-])((?:19|20)\\d\\d)-([01]\\d)-([0-3]\\d)(?!\\d)",
            "$1$2$3"); // a date counts as one number
    List<BigInteger> counters =
        COUNTER
            .matcher(rest)
            .results()
            .flatMap(counter -> numbersIn(counter.group(2)).stream())
            .toList();
    String shape =
        prefix + numbers.replaceAll("\\d+", "*") + COUNTER.matcher(rest).replaceAll("$1*");
    return new Version(tag, shape, numbersIn(numbers), List.copyOf(prerelease), counters);
  }

  private static List<BigInteger> numbersIn(String text) {
    return Stream.of(text.split("\\D+", -1))
        .filter(part -> !part.isEmpty())
        .map(BigInteger::new)
        .toList();
  }

  private static int compare(List<BigInteger> one, List<BigInteger> other) {
    return Arrays.compare(one.toArray(BigInteger[]::new), other.toArray(BigInteger[]::new));
  }
}
