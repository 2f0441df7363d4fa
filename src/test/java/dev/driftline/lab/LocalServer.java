package dev.driftline.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.Background;
import dev.driftline.base.process.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;

/** A server on this computer that misbehaves to order, or passes connections on to the lab. */
public final class LocalServer implements AutoCloseable {
  /** Serves one connection. */
  public interface Handler {
    void serve(InputStream in, OutputStream out) throws Exception;
  }

  private final ServerSocketChannel listener;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<SocketChannel> clients = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<Void> accepting;

  private LocalServer(ServerSocketChannel listener, Handler handler) {
    this.listener = listener;
    this.accepting = CompletableFuture.runAsync(() -> accept(handler), threads);
  }

  public static LocalServer unix(Path socket, Handler handler) throws IOException {
    return new LocalServer(
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
            .bind(UnixDomainSocketAddress.of(socket)),
        handler);
  }

  public static LocalServer tcp(Handler handler) throws IOException {
    return new LocalServer(
        ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)),
        handler);
  }

  /** Connects each client to a program's input and output. */
  public static Handler through(String script) {
    return (in, out) -> {
      Process process =
          Programs.start(
              Lab.get()
                  .computer(Lab.get().folder())
                  .process(Path.of("sh"), List.of("-c", "exec " + script)));
      try {
        var _ =
            Background.start(
                "requests",
                () -> {
                  try (OutputStream to = process.getOutputStream()) {
                    for (int next = in.read(); next >= 0; next = in.read()) {
                      to.write(next);
                      to.flush();
                    }
                  } finally {
                    Programs.end(process);
                  }
                  return null;
                });
        process.getInputStream().transferTo(out);
      } finally {
        Programs.end(process);
      }
    };
  }

  /** Answers pings as an engine of that API version, and each other request line with raw HTTP. */
  public static Handler engine(String version, UnaryOperator<String> answers) {
    return (in, out) -> {
      BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (line.endsWith(" HTTP/1.1")) {
          String request = line.replace(" HTTP/1.1", "");
          String answer =
              request.equals("GET /_ping")
                  ? "HTTP/1.1 200 OK\r\nApi-Version: " + version + "\r\nContent-Length: 2\r\n\r\nOK"
                  : answers.apply(request);
          out.write(answer.getBytes(UTF_8));
          if (answer.contains("Connection: close")) {
            return;
          }
        }
      }
    };
  }

  public static String http(int status, String body) {
    return "HTTP/1.1 "
        + status
        + " X\r\nContent-Length: "
        + body.getBytes(UTF_8).length
        + "\r\n\r\n"
        + body;
  }

  public String url() throws IOException {
    return listener.getLocalAddress() instanceof InetSocketAddress tcp
        ? "tcp://127.0.0.1:" + tcp.getPort()
        : "unix://" + listener.getLocalAddress();
  }

  public int connections() {
    return clients.size();
  }

  public void cutConnections() throws IOException {
    for (SocketChannel client : clients) {
      client.close();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    // The system goes on taking connections until the thread that waits for one has woken.
    accepting.join();
    cutConnections();
    threads.shutdownNow();
  }

  private void accept(Handler handler) {
    try {
      while (true) {
        SocketChannel client = listener.accept();
        if (client.supportedOptions().contains(StandardSocketOptions.TCP_NODELAY)) {
          client.setOption(StandardSocketOptions.TCP_NODELAY, true);
        }
        clients.add(client);
        threads.execute(() -> serve(client, handler));
      }
    } catch (IOException e) {
      // Closed.
    }
  }

  private void serve(SocketChannel client, Handler handler) {
    try (client) {
      handler.serve(Channels.newInputStream(client), Channels.newOutputStream(client));
    } catch (Exception e) {
      // The client left, as many tests make it.
    } finally {
      clients.remove(client);
    }
  }
}
