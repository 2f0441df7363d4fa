package dev.driftline.actual.transport;

import com.github.dockerjava.transport.NamedPipeSocket;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.Computer;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.channels.Channels;
import java.nio.file.AccessDeniedException;

/** A Windows named pipe, written as {@code //./pipe/docker_engine}. */
record PipeTransport(String path) implements Transport {
  @Override
  public Connection connect() {
    if (!Computer.isWindows()) {
      throw new EngineException(
          "Named pipes exist only on Windows. Use unix://, ssh:// or tcp:// here.");
    }
    try {
      Socket pipe = new NamedPipeSocket(path.replace('\\', '/').replaceFirst("^/*", "//"));
      pipe.connect(null, (int) Connection.CONNECT_LIMIT.toMillis());
      return Connection.openOrClose(
          wire(pipe.getInputStream(), pipe.getOutputStream(), pipe), true);
    } catch (EngineException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The library wraps a failure to open the pipe.
      throw new EngineException(
          e.getCause() instanceof AccessDeniedException
              ? "Permission denied on "
                  + path
                  + ". Add your user to the group \"docker-users\", and sign in again."
              : "No Docker engine answers at "
                  + path
                  + ". Start Docker, or correct the host's address.",
          e);
    }
  }

  /** A pipe's streams wait through an interrupt. A channel around them closes them on one. */
  static Wire wire(InputStream in, OutputStream out, Closeable pipe) {
    return new Wire(
        Channels.newInputStream(Channels.newChannel(in)),
        Channels.newOutputStream(Channels.newChannel(out)),
        pipe);
  }
}
