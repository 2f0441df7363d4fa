package dev.driftline.feature.dns;

import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the host names in an environment value. A bare word counts only under a telling variable.
 */
final class Mentions {
  private static final Pattern SAYS_HOST =
      Pattern.compile(
          "(?:^|[_.-])(?:\\w{0,12}HOSTS?|HOSTNAME|SERVERS?|ADDR|ADDRESS(?:ES)?|ENDPOINTS?|UPSTREAMS?|URLS?|URI|BROKERS|NODES)$");

  /** Names that a service answers to, or that are not to be contacted. */
  private static final Pattern SAYS_OTHERWISE =
      Pattern.compile(
          "ALLOWED|TRUSTED|VIRTUAL_HOST|VHOST|LETSENCRYPT|NO_PROXY|ORIGINS?$|IMAGE|^HOSTNAME$");

  private static final Pattern SEPARATOR = Pattern.compile("[\\s,;\"'()\\[\\]{}|]++");
  private static final Pattern NAME =
      Pattern.compile("([\\w.-]++)(?::(\\d{1,5}+))?+(?:[/?#:].*+)?+");
  private static final Pattern HOST_KEY =
      Pattern.compile("(?i)(?:^|[:.-])(?:host|hostname|server|addr|address)=");

  /** A lower number after a colon is more likely an image's tag. */
  private static final int LOWEST_PORT = 80;

  private Mentions() {}

  static Set<String> in(String variable, String value) {
    String key = variable.toUpperCase(Locale.ROOT);
    boolean telling = SAYS_HOST.matcher(key).find();
    boolean marked = value.indexOf(':') >= 0 || value.indexOf('=') >= 0;
    if (!(telling || marked) || SAYS_OTHERWISE.matcher(key).find()) {
      return Set.of();
    }
    Set<String> hosts = new LinkedHashSet<>();
    SEPARATOR.splitAsStream(value).forEach(word -> host(word, telling).ifPresent(hosts::add));
    return hosts;
  }

  private static Optional<String> host(String word, boolean telling) {
    int scheme = word.indexOf("://");
    Matcher keyed = HOST_KEY.matcher(word);
    boolean certain = scheme >= 0 || keyed.find();
    String rest =
        word.substring(scheme >= 0 ? scheme + 3 : (certain ? keyed.end() : word.indexOf('=') + 1));
    int path = rest.indexOf('/');
    rest = rest.substring(rest.lastIndexOf('@', path < 0 ? rest.length() : path) + 1);
    Matcher name = NAME.matcher(rest);
    if (!name.matches()) {
      return Optional.empty();
    }
    boolean hasPort = name.group(2) != null && Integer.parseInt(name.group(2)) >= LOWEST_PORT;
    return certain || telling || hasPort
        ? Optional.of(ExpectedName.key(name.group(1)))
        : Optional.empty();
  }
}
