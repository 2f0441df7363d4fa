package dev.driftline.drift.secrets;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ways in which a configuration file holds a secret. */
record SecretDocuments(SecretNames names) {
  private static final Pattern KEY_FILE =
      Pattern.compile("(?i)acme.*\\.json|.*\\.(key|p12|pfx|jks)|id_(rsa|ecdsa|ed25519)|\\.netrc");

  /**
   * {@code name: }, {@code "name" = }, {@code <name>} and {@code 'name', '}, but not a host and its
   * port; or a name before a space, which counts only early in its line.
   */
  private static final Pattern SETTING =
      Pattern.compile(
          "(?<![\\w.${/-])([\\w.-]{1,128}+)(?:[\"'\\]]{0,2}+(?:\\s*+(?!://|:\\d{2,5}+\\b)[:=>]++\\s*+|(?<=[\"']),\\s*+(?=[\"']))|(\\s++))");

  /** What may come before {@code name value}: a directive such as {@code SetEnv}. */
  private static final Pattern LEAD =
      Pattern.compile("\\s*+(?:(?i:\\w*?env|\\w*?header|\\w*?param|set)\\s++)?");

  private static final Pattern COMMENTED_OUT =
      Pattern.compile("\\s*+[#;]++\\s*+[\\w.-]++\\s++\\S++\\s*+");
  private static final int LONGEST_LEAD = 200;

  /** In YAML, what is left of a line whose value follows below it. */
  private static final Set<String> OPENERS = Set.of("", "|", "|-", "|+", ">", ">-", ">+");

  /** A password in a rule of Redis, and in SQL. */
  private static final Pattern ACCOUNT =
      Pattern.compile("^user \\S++ [^>]*+>(.++)|(?i:identified by|password) ('.++)");

  private static final Pattern VALUE = Pattern.compile("(?m)^[^=:\\n]++[=:](.++)");
  private static final Pattern WORD = Pattern.compile("[^\\s\"',;<>(){}\\[\\]]++");
  private static final Pattern NGINX_UPSTREAM =
      Pattern.compile("(?i)(proxy|fastcgi|uwsgi|scgi|grpc|memcached)_?pass\\w*");

  static Stream<String> values(String document) {
    return VALUE
        .matcher(document)
        .results()
        .map(match -> match.group(1).strip().replaceAll("^[\"']|[\"']?,?$", ""));
  }

  /** Whether no line of it may be shown. */
  boolean isSecret(String path, String content) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    return names.mayBeSecret(name)
        || KEY_FILE.matcher(name).matches()
        || content.contains("PRIVATE KEY");
  }

  /** For a file whose origin makes them secret: the values that are not plainly settings. */
  List<Span> unlessPlain(String text) {
    List<Span> spans = new ArrayList<>();
    Matcher word = WORD.matcher(text);
    while (word.find()) {
      int value = word.group().indexOf('=') + 1;
      boolean name = word.group().endsWith(":") || text.startsWith(" =", word.end());
      if (!name
          && word.group().chars().anyMatch(Character::isLetterOrDigit)
          && !PlainValues.isPlain(word.group().substring(value))) {
        spans.add(new Span(word.start() + value, word.end()));
      }
    }
    return spans;
  }

  /** The values of the settings that are secret by name. None spans two lines. */
  List<Span> settings(String text) {
    List<Span> spans = new ArrayList<>();
    // The indentation of a secret key whose value follows on later lines.
    int open = -1;
    boolean listOnly = false;
    for (int start = 0; start < text.length(); ) {
      int end = Span.until(text, start, "\n");
      String line = text.substring(start, end).stripTrailing();
      int indent = line.length() - line.stripLeading().length();
      if (open >= 0
          && (listOnly
              ? line.startsWith("- ", indent) && indent >= open
              : line.isEmpty() || indent > open)) {
        spans.add(new Span(start + indent + (listOnly ? 2 : 0), start + line.length()));
      } else {
        int value = valueIn(line);
        String rest = value < 0 ? "?" : line.substring(value);
        listOnly = rest.isEmpty();
        open = OPENERS.contains(rest) ? indent : -1;
        if (value >= 0 && open < 0) {
          spans.add(new Span(start + value, start + line.length()));
        }
      }
      start = end + 1;
    }
    return spans;
  }

  /**
   * Where the first secret value starts, or -1. It has no known end, so it runs to that of its
   * line.
   */
  private int valueIn(String line) {
    Matcher setting = SETTING.matcher(line);
    for (int at = 0; setting.find(at); ) {
      String name = setting.group(1);
      at = setting.end();
      if (names.mayBeSecret(name)
          && !NGINX_UPSTREAM.matcher(name).matches()
          && (setting.group(2) == null || leads(line, setting.start()))) {
        if (at == line.length()) {
          return name.equals("secrets") || !line.endsWith(":") ? -1 : at;
        }
        if (line.startsWith("{", at)) {
          continue;
        }
        Span value =
            Span.ofValue(
                line,
                at,
                line.startsWith("${", at)
                    ? Math.min(line.length(), Span.until(line, at, "}") + 1)
                    : Span.until(line, at, ",;<}"));
        String text = value.of(line).strip();
        if (!text.equals("[")
            && (names.isSecret(name, text)
                || (text.isEmpty() && value.start() == at && !line.startsWith("</", at)))) {
          return at;
        }
        at = Math.max(at, value.end());
      }
    }
    Matcher account = ACCOUNT.matcher(line);
    return account.find() ? Math.max(account.start(1), account.start(2)) : -1;
  }

  private static boolean leads(String line, int name) {
    return name <= LONGEST_LEAD
        && (LEAD.matcher(line).region(0, name).matches() || COMMENTED_OUT.matcher(line).matches());
  }
}
