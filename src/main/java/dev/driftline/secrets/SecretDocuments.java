package dev.driftline.secrets;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ways in which a configuration file holds a secret. */
final class SecretDocuments {
  private static final Pattern KEY_FILE =
      Pattern.compile(
          "(?i)acme.*\\.json|.*\\.(key|p12|pfx|jks)|id_(rsa|ecdsa|ed25519)|.*credentials.*|\\.netrc");

  /** {@code name: }, {@code "name" = } and {@code <name>}, or a line's first word and a space. */
  private static final Pattern SETTING =
      Pattern.compile(
          "(?<![\\w.-])([\\w.-]{1,128}+)[\"']?+\\s*+[:=>]++\\s*+|^\\s*+([\\w.-]{1,128}+)\\s++");

  private static final Pattern VALUE = Pattern.compile("(?m)^[^=:\\n]++[=:](.++)");

  private static final Pattern CREDENTIAL =
      Pattern.compile(
          "(?:Bearer|Basic) ([\\w.~+/=-]{8,}+)|(\\$(?:apr1|2[abxy]|[156y]|argon2\\w{0,2})\\$[^\\s\"']++)");

  /** A switch, or the path of the file that holds the secret. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "(?i)[\"']?(on|off|true|false|yes|no|[{\\[]|/[\\w.-]++/[\\w/.-]++)?[\"']?[;,]?\\s*+");

  private static final Pattern NGINX_UPSTREAM =
      Pattern.compile("(proxy|fastcgi|uwsgi|scgi|grpc|memcached)_pass\\w*");

  private final SecretNames names;

  SecretDocuments(SecretNames names) {
    this.names = names;
  }

  static Stream<String> values(String document) {
    return VALUE
        .matcher(document)
        .results()
        .map(match -> match.group(1).strip().replaceAll("^[\"']|[\"']?,?$", ""));
  }

  /** Whether no line of it may be shown. */
  boolean isSecret(String path, String content) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    return names.isSecret(name)
        || KEY_FILE.matcher(name).matches()
        || content.contains("PRIVATE KEY");
  }

  /** The value of a setting has no known end, so it is masked to the end of its line. */
  List<Span> in(String line) {
    List<Span> spans = new ArrayList<>();
    SETTING
        .matcher(line)
        .results()
        .filter(match -> namesASecret(Objects.requireNonNullElse(match.group(1), match.group(2))))
        .filter(match -> !HARMLESS.matcher(line).region(match.end(), line.length()).matches())
        .findFirst()
        .ifPresent(match -> spans.add(new Span(match.end(), line.stripTrailing().length())));
    CREDENTIAL
        .matcher(line)
        .results()
        .forEach(
            match -> spans.add(new Span(match.start(match.group(1) == null ? 2 : 1), match.end())));
    return spans;
  }

  private boolean namesASecret(String name) {
    return (names.isSecret(name) || name.endsWith("Key"))
        && !NGINX_UPSTREAM.matcher(name).matches();
  }
}
