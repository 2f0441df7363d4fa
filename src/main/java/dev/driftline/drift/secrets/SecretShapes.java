package dev.driftline.drift.secrets;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The secrets that show by their form, or by their place in a text. Each search is one pass. */
record SecretShapes(SecretNames names) {
  private static final int SHORTEST_TOKEN = 8;

  /**
   * The secret is the pattern's group, or else its whole match. It is tried only on text that holds
   * the clue.
   */
  private record Form(String clue, Pattern pattern) {
    Form(String clue, String pattern) {
      this(clue, Pattern.compile(pattern));
    }
  }

  /** A class of its own, so that the patterns are compiled only once there is text long enough. */
  private static final class Forms {
    static final List<Form> ALL =
        List.of(
            new Form(
                "PRIVATE KEY",
                "-----BEGIN [A-Z\\d ]{0,32}PRIVATE KEY(?s:.*?)(?:-----END [A-Z\\d ]{0,50}+-----|\\z)"),
            new Form("eyJ", "(?<![\\w-])eyJ[\\w-]{8,}+\\.[\\w.-]{8,}+"),
            new Form(
                "earer ",
                "\\b[Bb]earer ++(?!(?:tokens?|auth[a-z]*+|realm|error|scheme)\\b(?!-))([\\w.~+/=-]++)"),
            new Form("Basic ", "\\bBasic ++(?![A-Z]?[a-z]++(?![\\w+/=]))([\\w+/=]{8,}+)"),
            new Form(
                "$",
                "\\$(?:apr1|2[abxy]|[156y]|argon2\\w{0,2}|pbkdf2[\\w-]{0,10}|scrypt)\\$[^\\s\"']{4,}+"),
            // As Go's MySQL driver writes it.
            new Form("@tcp(", ":([^\\s:]{1,256})@tcp\\("),
            new Form("@unix(", ":([^\\s:]{1,256})@unix\\("),
            // Issuers mark their tokens, not all of which look random.
            new Form("IA", "\\bA[KS]IA[A-Z2-7]{16}\\b"),
            new Form("AGE-SECRET-KEY-", "AGE-SECRET-KEY-\\w++"),
            new Form(
                "_",
                "\\b(?:gh[pousr]|github_pat|[sr]k_live|[sr]k_test|whsec|dop_v1|shpat)_\\w{16,}+"),
            new Form("-", "(?<![\\w-])(?:glpat|xox[abprs]|tskey|sk-proj|sk-ant)-[\\w-]{16,}+"));
  }

  List<Span> in(String text) {
    List<Span> spans = new ArrayList<>();
    if (isShortWord(text)) {
      return spans;
    }
    if (text.indexOf('=') >= 0 || text.indexOf(':') >= 0) {
      findAssignments(text, spans);
      UrlSecrets.find(text, spans);
    }
    if (text.startsWith("-")
        || text.contains(" -")
        || text.contains("\"-")
        || text.contains("'-")
        || text.contains("[-")) {
      PasswordFlags.find(text, names, spans);
    }
    if (text.length() >= SHORTEST_TOKEN) {
      RandomStrings.find(text, spans);
      for (Form form : Forms.ALL) {
        if (text.contains(form.clue)) {
          Matcher match = form.pattern.matcher(text);
          while (match.find()) {
            spans.add(new Span(match.start(match.groupCount()), match.end(match.groupCount())));
          }
        }
      }
    }
    return spans;
  }

  /** In the value of a setting, where a random word in one case, such as hex, is no engine's ID. */
  List<Span> inValue(String name, String value) {
    if (names.isSecret(name, value)) {
      return new ArrayList<>(List.of(new Span(0, value.length())));
    }
    if (isShortWord(value)) {
      return new ArrayList<>();
    }
    List<Span> spans = in(value);
    if (value.indexOf('\n') >= 0) {
      spans.addAll(new SecretDocuments(names).settings(value));
    }
    String before = name;
    for (int start = 0; start < value.length(); start++) {
      int end = Span.until(value, start, " \t\n,;=\"'");
      String word = value.substring(start, end);
      if (RandomStrings.isRandom(word) && !names.describes(before) && !names.describes(name)) {
        spans.add(new Span(start, end));
      }
      before = word.isEmpty() ? before : word;
      start = end;
    }
    return spans;
  }

  /** For each word of a command. */
  List<List<Span>> inWords(List<String> words) {
    PasswordFlags flags = new PasswordFlags(names);
    List<List<Span>> all = new ArrayList<>();
    String before = "";
    for (String word : words) {
      List<Span> spans = inValue(names.describes(before) ? before : "", word);

      int from = flags.next(word);
      if (from >= 0 && !PlainValues.isNoCredential(word.substring(from))) {
        spans.add(new Span(from, word.length()));
      }
      all.add(spans);
      before = word;
    }
    return all;
  }

  /** {@code NAME=value}, {@code "name": "value"}, {@code ['name'] = 'value'} and an HTTP header. */
  private void findAssignments(String text, List<Span> spans) {
    for (int start = 0; start < text.length(); start++) {
      int end = start;
      while (end < text.length() && isNameCharacter(text.charAt(end))) {
        end++;
      }
      int sign = end == start ? end : skip(text, skip(text, end, "\"']"), " ");
      if (end > start
          && (text.startsWith("=", sign) || text.startsWith(":", sign))
          && names.mayBeSecret(text.substring(start, end))) {
        String name = text.substring(start, end);
        int from = skip(text, skip(text, sign, "=:>"), " ");
        boolean quoted = text.startsWith("\"", from) || text.startsWith("'", from);
        boolean header =
            text.startsWith(":", end)
                && !text.startsWith("//", from)
                && (name.equalsIgnoreCase("authorization")
                    || name.regionMatches(true, 0, "x-", 0, 2)
                    || (from > sign + 1
                        && start > 0
                        && "\"'".indexOf(text.charAt(start - 1)) >= 0));
        if (header
            || (text.startsWith("=", end) && from == end + 1)
            || (quoted && (sign > end || text.startsWith("=", sign)))) {
          Span value =
              Span.ofValue(
                  text, from, Span.until(text, from, header ? "\"'\r\n" : " \t\r\n,;&\"'"));
          if (names.isSecret(name, value.of(text))) {
            spans.add(value);
          }
          end = Math.max(end, value.end());
        }
      }
      start = end;
    }
  }

  /** Most values are, and no shape is. */
  private static boolean isShortWord(String text) {
    if (text.length() >= RandomStrings.SHORTEST || text.startsWith("-")) {
      return false;
    }
    for (int at = 0; at < text.length(); at++) {
      if (!isNameCharacter(text.charAt(at)) && text.charAt(at) != '/') {
        return false;
      }
    }
    return true;
  }

  private static boolean isNameCharacter(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '.' || c == '-';
  }

  private static int skip(String text, int from, String skipped) {
    int at = from;
    while (at < text.length() && skipped.indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    return at;
  }
}
