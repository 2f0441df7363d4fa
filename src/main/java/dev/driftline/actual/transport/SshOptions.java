package dev.driftline.actual.transport;

import dev.driftline.base.Computer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How Driftline runs the user's {@code ssh}. */
public final class SshOptions {
  private static final List<String> ALWAYS =
      List.of(
          "NoHostAuthenticationForLocalhost=no",
          "ConnectTimeout=" + Connection.CONNECT_LIMIT.toSeconds(),
          "ServerAliveInterval=15",
          "ControlMaster=no", // uses the user's master connection, but leaves none behind
          "ClearAllForwardings=yes",
          "ForwardAgent=no",
          "RemoteCommand=none");

  private SshOptions() {}

  /**
   * The first arguments: ssh verifies the host's key, forwards nothing, and asks only in the
   * window.
   */
  public static List<String> arguments(Computer computer) {
    List<String> arguments = new ArrayList<>(List.of("-T"));
    Stream.concat(SshQuestions.sshOptions(computer).stream(), ALWAYS.stream())
        .forEach(option -> arguments.addAll(List.of("-o", option)));
    return arguments;
  }
}
