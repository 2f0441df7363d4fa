package dev.driftline.drift.secrets;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The credentials and tokens in URLs. */
final class UrlSecrets {
  /** Whoever has such an address can post to it, so all that follows the marker is secret. */
  private static final Pattern WEBHOOK =
      Pattern.compile(
          "(?i)^(?:web)?hooks?\\.[^/]++/(?=[^/]++/.)|^hc-ping\\.com/|/(?:(?:web)?hooks?(?:b2|-test)?|api/push)/(?=.)");

  private static final Pattern PART = Pattern.compile("[^/?&#=:@;.]++");

  /**
   * Too short to be told from a name elsewhere, but a name in a URL seldom mixes both cases and
   * digits.
   */
  private static final Pattern SHORT_TOKEN =
      Pattern.compile("(?=.*[a-z])(?=.*[A-Z].*[A-Z])(?=.*\\d)[a-zA-Z\\d]{10,15}");

  private UrlSecrets() {}

  static void find(String text, List<Span> spans) {
    for (int at = text.indexOf("://"); at >= 0; ) {
      int end = at;
      while (end < text.length() && !Character.isWhitespace(text.charAt(end))) {
        end++;
      }
      // A list of URLs has no spaces either.
      String rest = text.substring(at, end);
      for (int from = 0; from >= 0; ) {
        int next = rest.indexOf("://", from + 3);
        boolean web =
            text.regionMatches(true, at + from - 4, "http", 0, 4)
                || text.regionMatches(true, at + from - 5, "https", 0, 5);
        find(rest.substring(from + 3, next < 0 ? rest.length() : next), at + from + 3, web, spans);
        from = next;
      }
      at = text.indexOf("://", end);
    }
  }

  /** {@code url} is what follows the scheme, and starts at {@code offset}. */
  private static void find(String url, int offset, boolean web, List<Span> spans) {
    int user = Span.until(url, 0, ":/@");
    int host = 0;
    if (url.startsWith(":", user) && url.lastIndexOf('@') > user) {
      // People leave the @ and / in a password unescaped.
      host = url.lastIndexOf('@') + 1;
      spans.add(new Span(offset + user + 1, offset + host - 1));
    } else if (url.startsWith("@", user)) {
      host = user + 1;
      if (web || !PlainValues.isPlain(url.substring(0, user))) {
        spans.add(new Span(offset, offset + user));
      }
    }
    int end = Span.until(url, host, "\"'`<>,|)");
    int path = Math.min(end, Span.until(url, host, "/?#"));
    Matcher webhook = WEBHOOK.matcher(url).region(host, end);
    if (webhook.find()) {
      spans.add(new Span(offset + webhook.end(), offset + end));
    }
    Matcher part = PART.matcher(url).region(path, end);
    while (part.find()) {
      String word = part.group();
      boolean token =
          RandomStrings.isRandom(word)
              || (word.length() < RandomStrings.SHORTEST
                  && SHORT_TOKEN.matcher(word).matches()
                  && RandomStrings.isNoise(word));
      if (token && !isIdentifier(url, part.start())) {
        spans.add(new Span(offset + part.start(), offset + part.end()));
      }
    }
  }

  /** A digest, or an object of the engine's API, which errors quote. */
  private static boolean isIdentifier(String url, int at) {
    return Stream.of("sha256:", "sha256/", "containers/", "networks/", "services/", "volumes/")
        .anyMatch(before -> url.startsWith(before, at - before.length()));
  }
}
