package dev.driftline.drift.secrets;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Follows a command line word by word, to find the passwords that its options give. */
final class PasswordFlags {
  /** By how a program's name starts, its one-letter option for a password. */
  private static final Map<String, String> SHORT_OPTIONS =
      Map.ofEntries(
          Map.entry("mysql", "-p"),
          Map.entry("mariadb", "-p"),
          Map.entry("mongo", "-p"),
          Map.entry("sshpass", "-p"),
          Map.entry("cqlsh", "-p"),
          Map.entry("cypher-shell", "-p"),
          Map.entry("rabbitmqadmin", "-p"),
          Map.entry("login", "-p"),
          Map.entry("redis-cli", "-a"),
          Map.entry("valkey-cli", "-a"),
          Map.entry("keydb-cli", "-a"),
          Map.entry("mosquitto_", "-P"),
          Map.entry("sqlcmd", "-P"),
          Map.entry("ldap", "-w"),
          Map.entry("curl", "-u"));

  /** What else follows {@code -p}: the rest of an option's name, or ports. */
  private static final Pattern NO_PASSWORD =
      Pattern.compile("-p(?:[a-z][a-zA-Z._-]*+(?:=.*+)?|[\\d:.-]++(?:/\\w++)?|[=/.].*+)?");

  private static final Pattern OPTION = Pattern.compile("--?[a-zA-Z][\\w.-]{1,128}+");

  private final SecretNames names;
  private String shortOption = "";
  private String previous = "";

  PasswordFlags(SecretNames names) {
    this.names = names;
  }

  /** Finds them in text, which may be a shell's, or a list in JSON or YAML. */
  static void find(String text, SecretNames names, List<Span> spans) {
    PasswordFlags flags = new PasswordFlags(names);
    for (int at = 0; at < text.length(); ) {
      char c = text.charAt(at);
      if (Character.isWhitespace(c) || "[,\\".indexOf(c) >= 0 || text.startsWith("- ", at)) {
        at++;
        continue;
      }
      boolean quoted = c == '"' || c == '\'';
      int start = quoted ? at + 1 : at;
      int end = start;
      while (end < text.length()
          && !Character.isWhitespace(text.charAt(end))
          && !text.startsWith("\",", end)) {
        end++;
      }
      at = Math.max(end, at + 1);
      while (end > start && "\"',;]".indexOf(text.charAt(end - 1)) >= 0) {
        end--;
      }
      int offset = flags.next(text.substring(start, end));
      if (offset >= 0) {
        int from = start + offset;
        Span secret = Span.ofValue(text, quoted && offset == 0 ? from - 1 : from, end);
        if (!PlainValues.isNoCredential(secret.of(text))) {
          spans.add(secret);
        }
        at = Math.max(at, secret.end() + 1);
      }
      if (text.startsWith(";", end)) {
        flags.next(";");
      }
    }
  }

  /** Where the password starts in the next word, or -1. */
  int next(String word) {
    String before = previous;
    previous = word;
    if (word.startsWith("-")) {
      if (!shortOption.isEmpty()
          && word.startsWith(shortOption)
          && word.length() > 2
          && !word.startsWith("-pass")) {
        return afterAccount(word, 2, shortOption);
      }
      return word.startsWith("-p") && !NO_PASSWORD.matcher(word).matches() ? 2 : -1;
    }
    if (word.isEmpty() || Set.of("&&", "||", "|", ";").contains(word)) {
      shortOption = word.isEmpty() ? shortOption : "";
      return -1;
    }
    if (before.startsWith("-")) {
      if (before.equals(shortOption) || (before.equals("--user") && shortOption.equals("-u"))) {
        return afterAccount(word, 0, shortOption);
      }
      // Driftline's own flag takes no value, so the word after it in a message is only a word.
      if (names.isSecret(before, word)
          && OPTION.matcher(before).matches()
          && !before.startsWith("--rotate-secrets")) {
        return 0;
      }
    }
    String program = word.substring(word.lastIndexOf('/') + 1);
    if (shortOption.isEmpty()) {
      SHORT_OPTIONS.forEach(
          (start, option) -> shortOption = program.startsWith(start) ? option : shortOption);
    }
    return -1;
  }

  /** {@code -u} takes {@code account:password}. */
  private static int afterAccount(String word, int from, String option) {
    int colon = word.indexOf(':');
    return !option.equals("-u") ? from : (colon < 0 ? -1 : colon + 1);
  }
}
