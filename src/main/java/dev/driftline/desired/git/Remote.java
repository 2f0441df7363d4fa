package dev.driftline.desired.git;

import dev.driftline.base.Computer;
import dev.driftline.base.Secret;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a repository is: a URL, an scp-like address, or an absolute path on this computer. */
public record Remote(String url) {
  private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*)://");
  private static final Pattern SCP = Pattern.compile("[^/\\\\:]{2,}:(?!:)");
  private static final Pattern WEB_LOGIN = Pattern.compile("(?i)^(https?://)([^/]*)@");
  private static final Set<String> SCHEMES = Set.of("ssh", "https", "http", "git", "file");

  /** Empty for a kind of address that Driftline does not fetch from. */
  public static Optional<Remote> of(String written, Path base, Computer computer) {
    Matcher scheme = SCHEME.matcher(written);
    if (written.chars().anyMatch(Character::isISOControl)
        || written.startsWith("-")
        || written.matches("\\w+::.*")) {
      return Optional.empty();
    }
    if (scheme.lookingAt()) {
      return Optional.of(new Remote(written)).filter(_ -> SCHEMES.contains(scheme.group(1)));
    }
    try {
      return Optional.of(
          new Remote(
              SCP.matcher(written).lookingAt()
                  ? written
                  : computer.resolve(base, written).toString()));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** The address without any credentials. */
  public String address() {
    return WEB_LOGIN
        .matcher(url)
        .replaceFirst("$1")
        .replaceFirst("^(\\w+://[^/:@]*):[^/]*@", "$1@");
  }

  /** The {@code user} or {@code user:password} of a web address. */
  Optional<Secret> login() {
    Matcher login = WEB_LOGIN.matcher(url);
    return login.find() ? Optional.of(new Secret(login.group(2))) : Optional.empty();
  }

  Optional<String> warning() {
    return Optional.of(
            address()
                + " is fetched without TLS or ssh, so anyone on the network can change what a sync deploys.")
        .filter(_ -> url.startsWith("http://") || url.startsWith("git://"));
  }

  /** Its folder, if it is on this computer. */
  public Optional<Path> folder() {
    if (url.startsWith("file://")) {
      return Optional.of(
          Path.of(url.substring("file://".length()).replaceFirst("^/(?=[A-Za-z]:)", "")));
    }
    return SCHEME.matcher(url).lookingAt() || SCP.matcher(url).lookingAt()
        ? Optional.empty()
        : Optional.of(Path.of(url));
  }

  /**
   * A submodule's address, which starts at this one when it begins with {@code ./} or {@code ../}.
   */
  String resolve(String written) {
    if (!written.startsWith("./") && !written.startsWith("../")) {
      return written;
    }
    String base = url.replace('\\', '/').replaceFirst("/+$", "") + "/";
    Matcher server = Pattern.compile("\\w+://[^/]*/|[^/:]{2,}:/?|[A-Za-z]:/|/").matcher(base);
    String top = server.lookingAt() ? server.group() : "";
    Deque<String> parts = new ArrayDeque<>();
    for (String part : (base.substring(top.length()) + written).split("/", -1)) {
      if (part.equals("..")) {
        parts.pollLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.add(part);
      }
    }
    return top + String.join("/", parts);
  }

  @Override
  public String toString() {
    return address();
  }
}
