package dev.driftline.drift.secrets;

import dev.driftline.base.Shown;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values that were learnt to be secret, and the search for them in text. */
final class KnownValues {
  /** Shorter values turn up by chance, so inside other text only an unusual word counts. */
  private static final int SHORTEST_IN_TEXT = 6;

  private static final Pattern PRINTED_VARIABLE = Pattern.compile("(?<!\\S)([\\w.-]++)=(\\S++)");

  private final Set<String> values = new HashSet<>();
  private final Set<String> brief = new HashSet<>();

  /** Variables that hold a secret, which {@code env} would print at any length. */
  private final Set<String> variables = new HashSet<>();

  void add(String secret) {
    String whole = secret.strip();
    if (whole.length() < SHORTEST_IN_TEXT) {
      if (!whole.isEmpty()) {
        brief.add(whole);
      }
    } else if (!values.contains(whole)) {
      // Output often arrives line by line, and files often end in a line break.
      Stream.concat(Stream.of(whole), whole.lines().map(String::strip))
          .filter(value -> value.length() >= SHORTEST_IN_TEXT && !value.contains(Shown.MASK))
          .forEach(values::add);
      if (whole.indexOf('\n') < 0 && !whole.contains(Shown.MASK)) {
        // As a program would print it in a URL, in JSON or in a header.
        values.add(URLEncoder.encode(whole, StandardCharsets.UTF_8).replace("+", "%20"));
        values.add(whole.replace("\\", "\\\\").replace("\"", "\\\""));
        values.add(
            Base64.getEncoder()
                .withoutPadding()
                .encodeToString(whole.getBytes(StandardCharsets.UTF_8)));
      }
    }
  }

  void addVariable(String name) {
    variables.add(name);
  }

  /** Whether it is a secret too short to be found in text. */
  boolean isBrief(String value) {
    return brief.contains(value);
  }

  boolean isInAnyCase(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    return values.stream().anyMatch(secret -> lower.contains(secret.toLowerCase(Locale.ROOT)));
  }

  /** Those that are long enough to count wherever they stand. */
  List<Span> in(String text) {
    List<Span> spans = new ArrayList<>();
    if (text.length() >= SHORTEST_IN_TEXT) {
      for (String secret : values) {
        for (int at = text.indexOf(secret);
            at >= 0;
            at = text.indexOf(secret, at + secret.length())) {
          spans.add(new Span(at, at + secret.length()));
        }
      }
    }
    return spans;
  }

  /** Those of any length that are an unusual word, or follow their variable's name. */
  void findBrief(String text, List<Span> spans) {
    for (String secret : brief) {
      if (secret.length() > 2 && text.contains(secret) && PlainValues.isOpaque(secret)) {
        findWord(text, secret, spans);
      }
    }
    if (!variables.isEmpty() && text.indexOf('=') >= 0) {
      PRINTED_VARIABLE
          .matcher(text)
          .results()
          .filter(match -> variables.contains(match.group(1)))
          .forEach(match -> spans.add(new Span(match.start(2), match.end(2))));
    }
  }

  static void findWord(String text, String word, List<Span> spans) {
    for (int at = word.isEmpty() ? -1 : text.indexOf(word);
        at >= 0;
        at = text.indexOf(word, at + word.length())) {
      int end = at + word.length();
      if ((at == 0 || !Character.isLetterOrDigit(text.charAt(at - 1)))
          && (end == text.length() || !Character.isLetterOrDigit(text.charAt(end)))) {
        spans.add(new Span(at, end));
      }
    }
  }
}
