package dev.driftline.drift.secrets;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tells generated strings from written ones. Entropy cannot, at these lengths, so it counts the
 * neighbouring characters that words seldom have.
 */
final class RandomStrings {
  static final int SHORTEST = 16;
  private static final int SHORTEST_PIECE = 6;
  private static final int SHORTEST_HEX = 20;
  private static final int COMMIT_LENGTH = 40;

  /** About 70% of the pairs in base64 are odd, and under 25% of those in a camel-case name. */
  private static final double ODD_SHARE = 0.42;

  private static final String VOWELS = "aeiouy";
  private static final String USUAL_CONSONANTS =
      "bl br bs cc ch ck cl cr ct db dd dl dm dr ds ff fl fr ft gg gh gl gn gr gs ht ks lb ld lf ll lp ls lt mb ml mm mp ms"
          + " nc nd nf ng nk nl nn ns nt nv ph pl pp pr ps pt rb rc rd rf rg rk rl rm rn rp rr rs rt rv sc sh sk sl sm sn sp sq ss st sw"
          + " tc th tl tp tr ts tt tw wh wn wr ws xp xt";

  private RandomStrings() {}

  /**
   * Those in mixed case, which sets them apart from the IDs and digests that fill an engine's
   * messages.
   */
  static void find(String text, List<Span> spans) {
    for (int start = 0; start + SHORTEST <= text.length(); start++) {
      int end = start;
      boolean upper = false;
      boolean lower = false;
      for (; end < text.length() && isTokenCharacter(text.charAt(end)); end++) {
        upper |= text.charAt(end) >= 'A' && text.charAt(end) <= 'Z';
        lower |= text.charAt(end) >= 'a';
      }
      if (upper
          && lower
          && end - start >= SHORTEST
          && noise(text.substring(start, end), true) >= SHORTEST
          && !isDigest(text, start)) {
        int padding = text.startsWith("==", end) ? 2 : (text.startsWith("=", end) ? 1 : 0);
        spans.add(new Span(start, end + padding));
      }
      start = end;
    }
  }

  /** Whether a whole word is random, in any alphabet. A commit ID is not. */
  static boolean isRandom(String word) {
    if (word.length() < SHORTEST
        || !word.chars().allMatch(c -> c != '/' && isTokenCharacter((char) c))) {
      return false;
    }
    String digits = word.length() == 36 && word.charAt(8) == '-' ? word.replace("-", "") : word;
    if (isHex(digits)) {
      return digits.length() >= SHORTEST_HEX
          && digits.length() != COMMIT_LENGTH
          && !digits.chars().allMatch(Character::isDigit);
    }
    return noise(word, false) >= SHORTEST;
  }

  /** Whether a run of letters and digits does not read as words. */
  static boolean isNoise(String piece) {
    int odd = 0;
    for (int at = 1; at < piece.length(); at++) {
      odd += isOdd(piece.charAt(at - 1), piece.charAt(at)) ? 1 : 0;
    }
    return piece.length() >= SHORTEST_PIECE && odd >= ODD_SHARE * (piece.length() - 1);
  }

  /**
   * How many characters lie in pieces that are noise. Hex is left out, as IDs are written in it.
   */
  private static int noise(String token, boolean withCapitals) {
    int noise = 0;
    for (int start = 0; start < token.length(); start++) {
      int end = start;
      while (end < token.length() && Character.isLetterOrDigit(token.charAt(end))) {
        end++;
      }
      String piece = token.substring(start, end);
      noise +=
          isNoise(piece)
                  && !isHex(piece)
                  && !(withCapitals && piece.chars().noneMatch(Character::isUpperCase))
              ? piece.length()
              : 0;
      start = end;
    }
    return noise;
  }

  private static boolean isOdd(char first, char second) {
    if (Character.isDigit(first) || Character.isDigit(second)) {
      return Character.isDigit(first) != Character.isDigit(second);
    }
    if (Character.isLowerCase(first) && Character.isUpperCase(second)) {
      return true;
    }
    char one = Character.toLowerCase(first);
    char other = Character.toLowerCase(second);
    boolean consonants = VOWELS.indexOf(one) < 0 && VOWELS.indexOf(other) < 0;
    return consonants
        ? !USUAL_CONSONANTS.contains(new String(new char[] {one, other}))
        : (one == 'q' && other != 'u') || one == 'j' || other == 'j' || other == 'z';
  }

  /** As in an SSH fingerprint, or {@code sha384-} before base64. */
  private static boolean isDigest(String text, int start) {
    return text.regionMatches(true, start - "sha256:".length(), "sha256:", 0, "sha256:".length())
        || Stream.of("sha256-", "sha384-", "sha512-")
            .anyMatch(prefix -> text.startsWith(prefix, start));
  }

  private static boolean isHex(String text) {
    return text.chars().allMatch(HexFormat::isHexDigit);
  }

  private static boolean isTokenCharacter(char c) {
    return (c < 128 && Character.isLetterOrDigit(c))
        || c == '+'
        || c == '/'
        || c == '_'
        || c == '-';
  }
}
