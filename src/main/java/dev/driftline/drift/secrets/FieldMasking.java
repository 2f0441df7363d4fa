package dev.driftline.drift.secrets;

import dev.driftline.base.Shown;
import dev.driftline.drift.report.FieldComparison;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Masks the two sides of a compared field together, since each is secret when the other is. */
record FieldMasking(Secrets secrets) {
  private static final Set<String> COMMANDS = Set.of("command", "entrypoint", "healthcheck.test");
  private static final Pattern WORD = Pattern.compile("[^\\s\"',;]+");

  Secrets.Sides of(
      @Nullable String service, String field, @Nullable Shown desired, @Nullable Shown actual) {
    if (desired != null && secrets.isInterpolated(service, field, desired.reveal())) {
      return both(desired, actual, _ -> Shown.MASK);
    }
    if (FieldComparison.isFileContent(field)) {
      return file(
          field.substring(
              field.indexOf('.') + 1, field.length() - FieldComparison.CONTENT.length()),
          desired,
          actual);
    }
    if (field.equals("image")) {
      return new Secrets.Sides(
          desired, actual); // masking "postgres" here would give the password away
    }
    String name = nameIn(field);
    UnaryOperator<String> mask =
        text -> name.isEmpty() ? secrets.text(text) : secrets.named(name, text);
    Shown wanted = masked(desired, mask);
    Shown found = Objects.equals(actual, desired) ? wanted : masked(actual, mask);
    boolean inPart = wanted != null && wanted.isMasked();
    if (isHidden(wanted)
        || isHidden(found)
        || secrets.isLabelled(service, field)
        || (desired != null
            && inPart
            && (desired.isMasked() || secrets.holdsKnown(name, desired.reveal())))) {
      return both(desired, actual, _ -> Shown.MASK);
    }
    boolean hide =
        found != null
            && !found.isMasked()
            && !found.equals(wanted)
            && (inPart
                || isSuspect(field, name, wanted == null ? "" : wanted.reveal(), found.reveal()));
    return new Secrets.Sides(wanted, hide ? masked(actual, _ -> Shown.MASK) : found);
  }

  /**
   * The secret that a rotated field still holds on the host: the words of its live value that the
   * desired one lacks. A container may print them, as in a health check's output.
   */
  Stream<String> rotated(String service, FieldComparison field) {
    Shown desired = field.desired();
    Shown actual = of(service, field.field(), desired, field.actual()).actual();
    return actual == null || !isHidden(actual)
        ? Stream.empty()
        : words(actual.reveal())
            .filter(word ->
                desired == null ? !PlainValues.isPlain(word) : !desired.reveal().contains(word));
  }

  private Secrets.Sides file(String path, @Nullable Shown desired, @Nullable Shown actual) {
    SecretDocuments documents = secrets.documents();
    String source = desired == null ? "" : desired.reveal();
    // A known secret in no recognised place: the one that it replaced would be as hard to find.
    boolean whole =
        Stream.of(desired, actual)
                .filter(Objects::nonNull)
                .anyMatch(side -> documents.isSecret(path, side.reveal()))
            || secrets.holdsKnown("", Span.mask(source, documents.settings(source)));
    return both(
        desired,
        actual,
        text -> whole ? Shown.MASK : secrets.document(text, secrets.isPrivate(path, source)));
  }

  /** Where the file itself spells out such a value, the field is evidently one that takes them. */
  private boolean isSuspect(String field, String name, String desired, String actual) {
    if (!COMMANDS.contains(field)) {
      return (!name.isEmpty() && secrets.isSuspect(name, actual) && !PlainValues.isOpaque(desired))
          || (desired.isEmpty()
              && field.startsWith("environment.")
              && secrets.isSuspectWord(name, actual));
    }
    return suspectWords(desired, actual).findAny().isPresent();
  }

  /** The words of a live command that the desired one lacks, and that may be a password. */
  Stream<String> suspectWords(String desired, String actual) {
    Set<String> kept = words(desired).collect(Collectors.toSet());
    // The names of programs and modules, such as python3, have no capitals.
    return words(actual)
        .filter(word ->
            !kept.contains(word)
                && word.chars().anyMatch(Character::isUpperCase)
                && secrets.isSuspect("", word));
  }

  /**
   * The name that a field's value goes by: the user's own in {@code environment.MODE}, "name" for
   * what is always shown, or none.
   */
  private static String nameIn(String field) {
    for (String prefix : Secrets.NAMED_VALUES) {
      int at = field.indexOf(prefix);
      while (at > 0 && field.charAt(at - 1) != '.') {
        at = field.indexOf(prefix, at + 1);
      }
      if (at >= 0) {
        return field.substring(at + prefix.length());
      }
    }
    int dot = field.indexOf('.');
    return Secrets.SHOWN.contains(dot < 0 ? field : field.substring(0, dot)) ? "name" : "";
  }

  private static Stream<String> words(String text) {
    return WORD.matcher(text).results().map(MatchResult::group);
  }

  private static boolean isHidden(@Nullable Shown side) {
    return side != null && side.isMasked() && side.text().equals(Shown.MASK);
  }

  private static Secrets.Sides both(
      @Nullable Shown desired, @Nullable Shown actual, UnaryOperator<String> mask) {
    return new Secrets.Sides(masked(desired, mask), masked(actual, mask));
  }

  private static @Nullable Shown masked(@Nullable Shown value, UnaryOperator<String> mask) {
    return value == null || value.isMasked() || value.reveal().isEmpty()
        ? value
        : value.maskedAs(mask.apply(value.reveal()));
  }
}
