package dev.driftline.engine;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** A unix socket on this desk. */
record SocketTransport(Path workingDirectory, String path) implements Transport {
  @Override
  public Connection connect() {
    try {
      Path socket = workingDirectory.resolve(path);
      // docker-java answers a failure to connect by loading native code, and hides the cause.
      SocketChannel.open(UnixDomainSocketAddress.of(socket)).close();
      return Connection.open(uri("unix", socket.toString()), null, true, () -> {});
    } catch (IOException | InvalidPathException e) {
      throw new EngineException(explain(String.valueOf(e.getMessage())), e);
    }
  }

  static URI uri(String scheme, String path) throws IOException {
    try {
      return new URI(scheme, "", path, null, null);
    } catch (URISyntaxException e) {
      throw new IOException(e.getReason(), e);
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
