package dev.driftline.drift.secrets;

import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The values that are plainly settings: numbers, switches, words, versions, paths, hosts and URLs
 * with no token.
 */
final class PlainValues {
  private static final Set<String> SWITCHES =
      Set.of(
          "true",
          "false",
          "yes",
          "no",
          "on",
          "off",
          "0",
          "1",
          "none",
          "null",
          "enabled",
          "disabled");

  /** A variable or a command that a shell or a template fills in later. */
  private static final Pattern REFERENCE =
      Pattern.compile(
          "\\$++(?:[A-Z_][A-Z\\d_]*+|http_\\w++|\\{\\w++(?::?\\?)?}|\\(.*+)|secret://[\\w.-]++");

  private static final Pattern PATH =
      Pattern.compile("(?:/|\\.{1,2}/|~/|[A-Za-z]:[\\\\/])[\\p{L}\\d_ ./\\\\:@*-]*+");
  private static final Pattern KEY_FILE =
      Pattern.compile("[\\w./-]{1,200}\\.(?:pem|key|crt|json|txt|p12|pfx|jks)");
  private static final Pattern SITE = Pattern.compile("https?://[\\w.:-]++/?");
  private static final Pattern URL =
      Pattern.compile("[a-z][a-z\\d+.:-]{0,30}://(?:[\\w.-]++@)?[\\w.:,\\[\\]-]*+([/?#].*+)?");

  /** With an account before it, or a port, a tag or a digest after it. */
  private static final Pattern HOST =
      Pattern.compile(
          "(?:[\\w.+-]++@)?(?:\\*?[a-z\\d._-]{0,250}\\.[a-z]{2,12}+(?::\\d++)?|[a-z][a-z\\d_-]*+:\\d{2,5}+)");

  private static final Pattern IMAGE =
      Pattern.compile(
          "[a-z\\d._/:-]++@sha256:\\p{XDigit}{64}|sha256:\\p{XDigit}{64}|[a-z\\d._:-]++/[a-z\\d._/-]++:[\\w.-]++");

  /** A number with its unit, a date, a version, or an IP or MAC address. */
  private static final Pattern NUMERIC =
      Pattern.compile(
          "v?\\d++\\.\\d[\\w.+:/-]*+|\\$?[\\d*/:.%+x-]++|(?:\\d++[a-zA-Z]{1,3}+){1,3}+|\\d{4}-\\d\\d-[\\dTZ:.+-]++|#\\p{XDigit}{3,8}+|\\[?\\p{XDigit}{0,4}+:\\p{XDigit}{0,4}+:[\\p{XDigit}:./\\]]*+");

  private static final Pattern ITEM = Pattern.compile("[^\\s,;|&\"'`()\\[\\]{}<>]++");
  private static final Pattern PIECE = Pattern.compile("[^._/=:+?&#%@-]++");

  /** A word, a number, or a short word with a short number as in {@code web01}. */
  private static final Pattern WORD =
      Pattern.compile(
          "\\p{L}{1,24}+|\\d++\\p{L}{0,3}+|[a-z]{1,5}+\\d\\d?+|\\p{L}{1,4}+\\d{1,3}+[kmgKMG]|[A-Z]{1,3}+v?\\d{1,3}+|[a-z]\\d\\d?[a-z]|\\*");

  private static final Pattern SHOUTED = Pattern.compile("[A-Z][A-Za-z]{4}");

  private static final Pattern LONG_WORD =
      Pattern.compile(
          "(?i)(?!(?:production|development|staging|testing|default|verbose|warning|always)$)[\\p{L}_-]{6,}+");

  private PlainValues() {}

  /**
   * Whether not even a credential's name makes it one: it is a switch, or says where the secret is.
   */
  static boolean isNoCredential(String value) {
    return SWITCHES.contains(value.toLowerCase(Locale.ROOT))
        || REFERENCE.matcher(value).matches()
        || KEY_FILE.matcher(value).matches()
        || (isPath(value)
            && (value.lastIndexOf('/') > 0 || value.contains("\\") || value.contains(".")));
  }

  static boolean isPath(String value) {
    // Base64 may start with a slash too.
    return PATH.matcher(value).matches()
        && PIECE
            .matcher(value)
            .results()
            .map(MatchResult::group)
            .noneMatch(piece ->
                RandomStrings.isNoise(piece)
                    && !piece.equals(piece.toLowerCase(Locale.ROOT))
                    && piece.chars().filter(Character::isUpperCase).count() > 2);
  }

  /** A URL with nothing after its host. */
  static boolean isSite(String value) {
    return SITE.matcher(value).matches();
  }

  /** Of a list or a phrase, each item must be plain. */
  static boolean isPlain(String value) {
    return ITEM.matcher(value).results().allMatch(item -> isPlainItem(item.group()));
  }

  /** Whether it could be a password that someone chose: one word, and not a plain one. */
  static boolean isOpaque(String value) {
    return value.chars().noneMatch(c -> Character.isWhitespace(c) || c == '"' || c == '`')
        && !isPlain(value);
  }

  /** Whether it is plain only for being made of letters, as some passwords are. */
  static boolean isMereWord(String value) {
    return LONG_WORD.matcher(value).matches() && !isNoCredential(value) && !value.startsWith("-");
  }

  private static boolean isPlainItem(String item) {
    if (NUMERIC.matcher(item).matches()
        || REFERENCE.matcher(item).matches()
        || isPath(item)
        || HOST.matcher(item).matches()
        || IMAGE.matcher(item).matches()) {
      return true;
    }
    Matcher url = URL.matcher(item);
    if (url.matches()) {
      return hasOnlyWords(Objects.toString(url.group(1), ""));
    }
    int equals = item.lastIndexOf('=');
    if (equals > 0 && equals < item.length() - 1) {
      return item.substring(0, equals).chars().noneMatch(c -> "!$%^*".indexOf(c) >= 0)
          && isPlainItem(item.substring(equals + 1));
    }
    if (item.startsWith("-")) {
      return !RandomStrings.isRandom(item);
    }
    // A colon between words is how an account is joined to its password.
    int colon = item.indexOf(':');
    boolean account =
        colon > 0 && colon < item.length() - 1 && Character.isLetter(item.charAt(colon + 1));
    boolean coded =
        item.chars().anyMatch(Character::isDigit)
            && item.indexOf('/') < 0
            && SHOUTED.matcher(item).find();
    String lower = item.toLowerCase(Locale.ROOT);
    return !account
        && !coded
        && equals < 0
        && item.chars().noneMatch(c -> "#%@?".indexOf(c) >= 0)
        && !lower.contains("passw")
        && !lower.contains("secret")
        && hasOnlyWords(item);
  }

  private static boolean hasOnlyWords(String text) {
    return PIECE
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .allMatch(piece ->
            WORD.matcher(piece).matches()
                && (piece.length() < 10 || !RandomStrings.isNoise(piece)));
  }
}
