package dev.driftline.actual.transport;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.ShellText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The parts of {@code ssh://[user@]host[:port][/socket]}. An absent one is empty. */
record SshTarget(String user, String host, String port, String socket) {
  // ssh hands the user and host to a shell in ProxyCommand and Match exec, so only plain ones pass.
  private static final Pattern URL =
      Pattern.compile(
          "(?:(?<user>\\w[\\w.@+\\\\-]*)@)?(?:(?<host>\\w[\\w.+-]*)|\\[(?<ipv6>[\\p{XDigit}:.]+)])(?::(?<port>\\d{1,5}))?(?:/|(?<socket>/\\P{Cntrl}+))?",
          Pattern.UNICODE_CHARACTER_CLASS);

  /** Takes what follows {@code ssh://}. */
  static SshTarget parse(String written) {
    Matcher parts = URL.matcher(written.replace("%40", "@"));
    if (!parts.matches()) {
      throw new EngineException(
          written.matches("[^/@]*:.*@.*")
              ? "An ssh address cannot hold a password. Use a key or an ssh agent."
              : "An ssh address is written ssh://[user@]host[:port][/socket], with letters, digits, dots and inner hyphens in the names.");
    }
    UnaryOperator<String> part = name -> Objects.requireNonNullElse(parts.group(name), "");
    return new SshTarget(
        part.apply("user"),
        part.apply("host") + part.apply("ipv6"),
        part.apply("port"),
        part.apply("socket"));
  }

  /** What tells ssh where to go. */
  List<String> destination() {
    List<String> arguments = new ArrayList<>();
    if (!user.isEmpty()) {
      arguments.addAll(List.of("-l", user));
    }
    if (!port.isEmpty()) {
      arguments.addAll(List.of("-p", port));
    }
    arguments.addAll(List.of("--", host));
    return arguments;
  }

  /** What the shell on the host runs. */
  String remoteCommand() {
    return remoteCommand(List.of("system", "dial-stdio"));
  }

  String remoteCommand(List<String> arguments) {
    return "docker "
        + (socket.isEmpty() ? "" : ShellText.word("--host=unix://" + socket) + " ")
        + arguments.stream().map(ShellText::word).collect(Collectors.joining(" "));
  }

  /** What the user would type to log in. */
  String loginCommand() {
    return "ssh "
        + (port.isEmpty() ? "" : "-p " + port + " ")
        + ShellText.word((user.isEmpty() ? "" : user + "@") + host);
  }
}
