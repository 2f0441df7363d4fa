package dev.driftline.secrets;

import dev.driftline.model.Globs;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names whose values are secret, and the shapes in which text carries a secret. */
public final class SecretNames {
  private static final List<String> BUILT_IN =
      List.of("pass", "pwd", "token", "secret", "_key", "apikey", "salt", "basicauth");

  /** {@code scheme://user:password@}, and a token alone before the host of an HTTP URL. */
  private static final Pattern URL_PASSWORD =
      Pattern.compile("://[^\\s:/@]{0,256}+:([^\\s]{1,1024})@");

  private static final Pattern URL_TOKEN = Pattern.compile("(?i)https?://([^\\s:/@]{1,1024}+)@");

  /** {@code user:password@tcp(host)}, as Go's MySQL driver writes it. */
  private static final Pattern DSN_PASSWORD =
      Pattern.compile("\\w:([^\\s:]{1,1024})@(?:tcp|unix)\\(");

  /** {@code NAME=value} and {@code --name value}; group 1 is the name, group 2 the value. */
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?<![\\w.-])([\\w.-]{1,128}+)(?==(\"[^\"]*+\"|'[^']*+'|[^\\s,;&\"']++))");

  private static final Pattern OPTION =
      Pattern.compile(
          "(?<![\\w-])--([\\w.-]{1,128}+)(?=(?:\"?,)? ++(\"[^\"]*+\"|'[^']*+'|[^\\s\"'-][^\\s\"']*+))");

  /** Driftline's own flag takes no value, so the word after it in a message is only a word. */
  private static final Pattern OWN_FLAG = Pattern.compile("--rotate-secrets\\.?");

  private static final int REMEMBERED = 10_000;
  private static final int LONGEST_REMEMBERED = 128;

  private final List<String> patterns;

  /** The same few names come up for every container. */
  private final Map<String, Boolean> judged = new ConcurrentHashMap<>();

  /** A user's pattern matches a part of a name, in any case, and may hold {@code *}. */
  public SecretNames(List<String> userPatterns) {
    this.patterns =
        Stream.concat(BUILT_IN.stream(), userPatterns.stream())
            .map(pattern -> "*" + pattern.toLowerCase(Locale.ROOT) + "*")
            .toList();
  }

  public boolean isSecret(String name) {
    Boolean known = judged.get(name);
    if (known == null) {
      known = matches(name);
      if (judged.size() < REMEMBERED && name.length() <= LONGEST_REMEMBERED) {
        judged.put(name, known);
      }
    }
    return known;
  }

  private boolean matches(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    String underscored = lower.replace('-', '_');
    return patterns.stream()
        .anyMatch(pattern -> Globs.matches(pattern, lower) || Globs.matches(pattern, underscored));
  }

  /** The secrets that show by their place in the text. */
  List<Span> embedded(String text) {
    List<Span> spans = new ArrayList<>();
    if (text.indexOf('@') >= 0) {
      Stream.of(URL_PASSWORD, URL_TOKEN, DSN_PASSWORD)
          .flatMap(pattern -> pattern.matcher(text).results())
          .forEach(match -> spans.add(new Span(match.start(1), match.end(1))));
    }
    if (text.indexOf('=') >= 0 || text.contains("--")) {
      Stream.of(ASSIGNMENT, OPTION)
          .flatMap(pattern -> pattern.matcher(text).results())
          .filter(match -> isSecret(match.group(1)) && !OWN_FLAG.matcher(match.group()).matches())
          .forEach(match -> spans.add(unquoted(text, match.start(2), match.end(2))));
    }
    return spans;
  }

  private static Span unquoted(String text, int start, int end) {
    boolean quoted = text.charAt(start) == '"' || text.charAt(start) == '\'';
    return quoted ? new Span(start + 1, end - 1) : new Span(start, end);
  }
}
