package dev.driftline.engine;

import java.util.List;

/** How Driftline runs the user's {@code ssh}. */
public final class SshOptions {
  /** For {@code -o}: it never prompts, trusts only known hosts, and forwards nothing. */
  public static final List<String> UNATTENDED =
      List.of(
          "BatchMode=yes",
          "StrictHostKeyChecking=yes",
          "NoHostAuthenticationForLocalhost=no",
          "ConnectTimeout=" + Connection.CONNECT_LIMIT.toSeconds(),
          "ServerAliveInterval=15",
          "ControlMaster=no", // uses the user's master connection, but leaves none behind
          "ClearAllForwardings=yes",
          "ForwardAgent=no",
          "RemoteCommand=none");

  private SshOptions() {}
}
