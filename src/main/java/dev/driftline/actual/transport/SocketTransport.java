package dev.driftline.actual.transport;

import dev.driftline.actual.engine.EngineException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** A unix socket on this computer. */
record SocketTransport(Path workingDirectory, String path) implements Transport {
  @Override
  public Connection connect() {
    try {
      SocketChannel socket =
          SocketChannel.open(UnixDomainSocketAddress.of(workingDirectory.resolve(path)));
      return Connection.openOrClose(
          new Wire(Channels.newInputStream(socket), Channels.newOutputStream(socket), socket),
          true);
    } catch (IOException | InvalidPathException e) {
      throw new EngineException(explain(String.valueOf(e.getMessage())), e);
    }
  }

  private String explain(String reason) {
    if (reason.contains("Permission denied")) {
      return "Permission denied on "
          + path
          + ". Add your user to the group that owns it, usually \"docker\", and log in again.";
    }
    if (reason.contains("No such file")) {
      return "There is no socket at " + path + ". Start Docker, or correct the host's address.";
    }
    if (reason.contains("refused")) {
      return "Connection refused at " + path + ". Start Docker.";
    }
    return "No Docker engine answers at " + path + ": " + reason;
  }
}
