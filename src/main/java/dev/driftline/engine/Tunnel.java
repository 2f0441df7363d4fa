package dev.driftline.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Offers a program's input and output as a unix socket, since docker-java speaks only to sockets.
 * The socket lies in a private folder, takes one connection, and is unlinked as soon as it has.
 */
final class Tunnel implements AutoCloseable {
  private static final int BUFFER = 32 * 1024;
  private static final Duration LAST_WORDS = Duration.ofSeconds(2);

  private final Path socket;
  private final ServerSocketChannel listener;
  private final Process process;

  private final Future<String> errorsEnd;
  private volatile String errors = "";

  private Tunnel(Path socket, ServerSocketChannel listener, Process process) {
    this.socket = socket;
    this.listener = listener;
    this.process = process;
    this.errorsEnd =
        Programs.inBackground("tunnel-errors", () -> keepTail(process.getErrorStream()));
  }

  static Tunnel open(ProcessBuilder program) {
    Process process = Programs.start(program); // first, as it logs in while the rest gets ready
    try {
      ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
      Tunnel tunnel = new Tunnel(Temporary.folder().resolve("ssh"), listener, process);
      tunnel.listen();
      return tunnel;
    } catch (IOException e) {
      Programs.end(process);
      throw new EngineException(
          "ssh needs a socket in the temporary folder, which could not be made: " + e.getMessage(),
          e);
    }
  }

  URI uri() throws IOException {
    // A URI's path has no room for a Windows drive, and without one it means the current drive.
    return SocketTransport.uri(
        "unix",
        "/" + socket.subpath(0, socket.getNameCount()).toString().replace(File.separatorChar, '/'));
  }

  /** The end of what the program printed as errors. */
  String errors() throws InterruptedException {
    try {
      return errorsEnd.get(LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      // A child of it, such as a ProxyCommand, can hold the stream open after all is said.
      return errors;
    }
  }

  @Override
  public void close() {
    Programs.end(process);
    unlink();
  }

  private void listen() throws IOException {
    try {
      listener.bind(UnixDomainSocketAddress.of(socket));
    } catch (IOException e) {
      unlink();
      throw e;
    }
    Thread.ofPlatform().daemon().name("tunnel-answers").start(this::serve);
  }

  private void serve() {
    try (SocketChannel client = listener.accept()) {
      unlink();
      Thread.ofPlatform()
          .daemon()
          .name("tunnel-requests")
          .start(() -> copy(Channels.newInputStream(client), process.getOutputStream()));
      copy(process.getInputStream(), Channels.newOutputStream(client));
    } catch (IOException e) {
      // It was closed before the client came.
    }
  }

  private synchronized void unlink() {
    try (listener) {
      Files.deleteIfExists(socket);
      Files.deleteIfExists(Objects.requireNonNull(socket.getParent()));
    } catch (IOException e) {
      // An empty private folder is all that can be left.
    }
  }

  private static void copy(InputStream from, OutputStream to) {
    byte[] buffer = new byte[BUFFER];
    try (to) {
      for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
        to.write(buffer, 0, count);
        to.flush();
      }
    } catch (IOException e) {
      // One side has gone. Closing the other passes that on to the call that waits.
    }
  }

  private String keepTail(InputStream stream) throws IOException {
    StringBuilder tail = new StringBuilder();
    Reader reader = new InputStreamReader(stream, UTF_8);
    char[] part = new char[BUFFER];
    for (int count = reader.read(part); count >= 0; count = reader.read(part)) {
      errors =
          tail.append(part, 0, count).delete(0, Math.max(0, tail.length() - BUFFER)).toString();
    }
    return errors;
  }
}
