package dev.driftline.actual.transport;

import dev.driftline.base.Computer;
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

  /** For {@code -o}: it verifies the host's key, forwards nothing, and asks only in the window. */
  public static List<String> on(Computer computer) {
    return Stream.concat(SshQuestions.sshOptions(computer).stream(), ALWAYS.stream()).toList();
  }
}
