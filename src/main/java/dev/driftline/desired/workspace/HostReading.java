package dev.driftline.desired.workspace;

import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads one entry under {@code hosts}. No message quotes a URL, which may hold a password. */
final class HostReading {
  private static final List<String> KEYS =
      List.of("url", "tls", "context", "read_only", "discover");
  private static final Pattern URL = Pattern.compile("(unix|npipe|ssh|tcp)://(.+)");

  private HostReading() {}

  static HostAddress read(Setting host, Path folder, Computer computer) {
    if (!host.isMapping()) {
      return new HostAddress.Url(url(host), null);
    }
    Section keys = Section.of(host, KEYS);
    Optional<String> url = keys.get("url").map(HostReading::url);
    Optional<Setting> context = keys.get("context");
    Optional<Setting> tls = keys.get("tls");
    if (url.isPresent() == context.isPresent()) {
      throw host.fault(
          "host " + Setting.quoted(host.key()) + " needs either \"url\" or \"context\".");
    }
    if (tls.isPresent() && !url.orElse("").startsWith("tcp://")) {
      throw tls.get().fault("\"tls\" goes only with a tcp:// URL.");
    }
    return context.isPresent()
        ? new HostAddress.Context(context.get().text())
        : new HostAddress.Url(
            url.orElseThrow(), tls.map(files -> files.path(folder, computer)).orElse(null));
  }

  /** The names of those that have this key set to true. */
  static Set<String> flagged(List<Setting> hosts, String key) {
    return hosts.stream()
        .filter(host ->
            host.isMapping() && Section.of(host, KEYS).get(key).map(Setting::flag).orElse(false))
        .map(Setting::key)
        .collect(Collectors.toUnmodifiableSet());
  }

  private static String url(Setting setting) {
    Matcher url = URL.matcher(setting.text().strip());
    if (!url.matches()) {
      throw setting.mustBe(
          "a URL such as unix:///var/run/docker.sock, ssh://user@host, tcp://host:2376 or"
              + " npipe:////./pipe/docker_engine. For a Docker context, write {context: NAME}");
    }
    boolean networked = url.group(1).equals("ssh") || url.group(1).equals("tcp");
    String user = url.group(2).substring(0, url.group(2).lastIndexOf('@') + 1);
    if (networked && (user.contains(":") || user.toLowerCase(Locale.ROOT).contains("%3a"))) {
      throw setting.fault(
          "this URL holds a password, and a workspace must hold no secret."
              + " Use an ssh key or TLS certificates.");
    }
    return url.group();
  }
}
