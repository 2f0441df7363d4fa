package dev.driftline.engine;

import dev.driftline.model.Desk;
import java.io.IOException;
import java.nio.file.AccessDeniedException;

/** A Windows named pipe, written as {@code //./pipe/docker_engine}. */
record PipeTransport(String path) implements Transport {
  @Override
  public Connection connect() {
    if (!Desk.isWindows()) {
      throw new EngineException(
          "Named pipes exist only on Windows. Use unix://, ssh:// or tcp:// here.", null);
    }
    try {
      String pipe = path.replace('\\', '/').replaceFirst("^/*", "//");
      return Connection.open(SocketTransport.uri("npipe", pipe), null, true, () -> {});
    } catch (AccessDeniedException e) {
      throw new EngineException(
          "Permission denied on "
              + path
              + ". Add your user to the group \"docker-users\", and sign in again.",
          e);
    } catch (IOException e) {
      throw new EngineException(
          "No Docker engine answers at " + path + ". Start Docker, or correct the host's address.",
          e);
    }
  }
}
