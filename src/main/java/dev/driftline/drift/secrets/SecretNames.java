package dev.driftline.drift.secrets;

import dev.driftline.base.Globs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What a name says about its value, judged word by word so that AUTHOR is no AUTH. */
public final class SecretNames {
  /** These count anywhere in a word, as in {@code requirepass}. */
  private static final List<String> STEMS =
      List.of("pass", "pwd", "secret", "token", "credential", "salt", "apikey");

  /** These count at the end of a word, as in {@code rootpw}. */
  private static final List<String> ENDINGS = List.of("key", "keys", "pw", "psw", "psk", "creds");

  /** These are also the names of features, as in {@code AUTH_PROVIDER}. */
  private static final List<String> FEATURES =
      List.of("auth", "authorization", "bearer", "license", "licence", "webhook");

  /**
   * These count only as the last word: a {@code COOKIE} is secret, and {@code COOKIE_LAW} is not.
   */
  private static final Set<String> LAST =
      words("cookie jwt mnemonic otp pat pepper pin sig signature totp");

  private static final Set<String> ORDINARY =
      words(
          """
          bypass bypassed compass multipass overpass passbolt passed passenger passes passive passport
          passthrough passthru passwordless basalt saltstack secretary tokenize tokenizer tokenizers
          donkey hockey hotkey hotkeys misskey monkey pubkey publickey sharkey turkey turnkey valkey
          forwardauth nextauth noauth oauth tinyauth\
          """);

  /** Last words of names whose values look random, and are there to be read. */
  private static final Set<String> IDENTIFYING =
      words(
          """
          build checksum commit digest fingerprint gid guid hash id ids image md ref release rev revision
          sha tag uid uuid version\
          """);

  /** Last words that say what kind of setting a value is. */
  private static final Set<String> DESCRIBING =
      words(
          """
          addr address age alg algo algorithm args attribute attributes audience backend base basic branch
          bucket channel charset claim class collation count cron database days db devices dir directory disabled dn
          domain domains driver email enable enabled encoding endpoint engine entrypoints env expiration expire
          expires expiry file filename files filter flags folder format group groups host hostname hosts hours interval issuer lang
          layout length level lifetime limit locale location mechanism method methods middlewares minutes mode model
          name names namespace network options opts origin origins path paths plugin policy port ports prefix priority
          profile protocol provider providers ratelimit realm regex region replacement request required resolver certresolver role roles rounds rule schedule scheme
          scope scopes seconds server service size source stdin strategy timeout timezone title ttl type tz uri url
          user username validity volume zone\
          """);

  private static final int REMEMBERED = 10_000;
  private static final int LONGEST_REMEMBERED = 128;

  private enum Kind {
    ORDINARY,
    /** Ordinary, and it says what its value is. */
    SETTING,
    IDENTIFIER,
    /** A setting that has to do with a credential, such as {@code TOKEN_TTL}. */
    ABOUT_CREDENTIAL,
    WEBHOOK,
    CREDENTIAL,
    USERS_PATTERN
  }

  private final List<String> patterns;

  /** The same few names come up for every container. */
  private final Map<String, Kind> judged = new ConcurrentHashMap<>();

  /** A user's pattern matches a part of a name, in any case, and may hold {@code *}. */
  public SecretNames(List<String> userPatterns) {
    this.patterns =
        userPatterns.stream().map(pattern -> "*" + pattern.toLowerCase(Locale.ROOT) + "*").toList();
  }

  /** Whether some values would be secret under this name. */
  boolean mayBeSecret(String name) {
    return switch (kind(name)) {
      case ORDINARY, SETTING, IDENTIFIER -> false;
      case ABOUT_CREDENTIAL, WEBHOOK, CREDENTIAL, USERS_PATTERN -> true;
    };
  }

  boolean isCredential(String name) {
    return !name.equals("PWD")
        && (kind(name) == Kind.CREDENTIAL || kind(name) == Kind.USERS_PATTERN);
  }

  /** Whether the name makes this value secret. */
  public boolean isSecret(String name, String value) {
    return !value.isEmpty()
        && switch (kind(name)) {
          case ORDINARY, SETTING, IDENTIFIER -> false;
          case ABOUT_CREDENTIAL ->
              !PlainValues.isNoCredential(value) && !PlainValues.isPlain(value);
          case WEBHOOK -> !PlainValues.isNoCredential(value) && !PlainValues.isSite(value);
          case CREDENTIAL ->
              !PlainValues.isNoCredential(value)
                  && !(name.matches("(OLD)?PWD") && PlainValues.isPath(value));
          case USERS_PATTERN -> true;
        };
  }

  /** Whether the name says what kind of setting its value is, as {@code DB_HOST} does. */
  boolean describes(String name) {
    return kind(name) == Kind.SETTING || identifies(name);
  }

  boolean identifies(String name) {
    return kind(name) == Kind.IDENTIFIER;
  }

  private Kind kind(String name) {
    Kind known = judged.get(name);
    if (known == null) {
      known = judge(name);
      if (judged.size() < REMEMBERED && name.length() <= LONGEST_REMEMBERED) {
        judged.put(name, known);
      }
    }
    return known;
  }

  private Kind judge(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    for (String pattern : patterns) {
      if (Globs.matches(pattern, lower) || Globs.matches(pattern, lower.replace('-', '_'))) {
        return Kind.USERS_PATTERN;
      }
    }
    List<String> words = split(name);
    String last = words.isEmpty() ? "" : words.getLast();
    boolean credential = LAST.contains(last);
    boolean feature = false;
    for (String word : words) {
      if (!ORDINARY.contains(word)) {
        credential |=
            STEMS.stream().anyMatch(word::contains) || ENDINGS.stream().anyMatch(word::endsWith);
        feature |= FEATURES.stream().anyMatch(word::endsWith);
      }
    }
    if (!credential
        && words.contains("webhook")
        && Set.of("webhook", "url", "uri", "id").contains(last)) {
      return Kind.WEBHOOK;
    }
    boolean described =
        DESCRIBING.contains(last) || !Collections.disjoint(words, Set.of("max", "min", "num"));
    if (credential) {
      // The hash of a password, and the ID that goes with a key, are credentials themselves.
      return described ? Kind.ABOUT_CREDENTIAL : Kind.CREDENTIAL;
    }
    if (described) {
      return Kind.SETTING;
    }
    if (IDENTIFYING.contains(last) && !(feature && last.equals("hash"))) {
      return Kind.IDENTIFIER;
    }
    return feature ? Kind.CREDENTIAL : Kind.ORDINARY;
  }

  /** The runs of letters, also parted where camel case starts a word. */
  private static List<String> split(String name) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int at = 0; at <= name.length(); at++) {
      boolean letter = at < name.length() && Character.isLetter(name.charAt(at));
      if (!letter
          || (at > start
              && Character.isUpperCase(name.charAt(at))
              && Character.isLowerCase(name.charAt(at - 1)))) {
        if (at > start) {
          words.add(name.substring(start, at).toLowerCase(Locale.ROOT));
        }
        start = letter ? at : at + 1;
      }
    }
    return words;
  }

  private static Set<String> words(String text) {
    return Set.of(text.replace('\n', ' ').split(" "));
  }
}
