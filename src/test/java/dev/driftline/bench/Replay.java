package dev.driftline.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stands in for many engines. It asks a real one each question once, and repeats the answer. */
final class Replay implements AutoCloseable {
  private static final Pattern UNTIL = Pattern.compile("until=(\\d+)");

  private record Question(Path engine, String target) {}

  private record Answer(String head, String body) {}

  private final Map<Question, Answer> recorded = new ConcurrentHashMap<>();
  private final List<ServerSocketChannel> servers = new ArrayList<>();

  /** Answers at {@code socket} as {@code engine} does. */
  void serve(Path socket, Path engine) throws IOException {
    Files.deleteIfExists(socket);
    ServerSocketChannel server =
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
            .bind(UnixDomainSocketAddress.of(socket));
    servers.add(server);
    Thread.startVirtualThread(() -> {
      try {
        while (true) {
          SocketChannel client = server.accept();
          Thread.startVirtualThread(() -> converse(client, engine));
        }
      } catch (IOException expected) {
        // The replay has ended.
      }
    });
  }

  @Override
  public void close() throws IOException {
    for (ServerSocketChannel server : servers) {
      server.close();
    }
  }

  private void converse(SocketChannel client, Path engine) {
    try (client) {
      BufferedReader in =
          new BufferedReader(new InputStreamReader(Channels.newInputStream(client), ISO_8859_1));
      OutputStream out = Channels.newOutputStream(client);
      for (String request = in.readLine(); request != null; request = in.readLine()) {
        in.lines().takeWhile(header -> !header.isEmpty()).forEach(_ -> {});
        String target = request.split(" ", 3)[1];
        if (target.contains("/events")) {
          stayQuiet(target, out);
        } else {
          send(target, recorded.computeIfAbsent(new Question(engine, target), Replay::ask), out);
        }
      }
    } catch (IOException | UncheckedIOException | InterruptedException expected) {
      // The window has closed.
    }
  }

  private static void send(String target, Answer answer, OutputStream out) throws IOException {
    // A clock that stood still would look like a gap in the events.
    String body =
        target.endsWith("/info")
            ? answer.body().replaceFirst("(\"SystemTime\":\")[^\"]*", "$1" + Instant.now())
            : answer.body();
    out.write(
        (answer.head() + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body)
            .getBytes(ISO_8859_1));
  }

  private static void stayQuiet(String target, OutputStream out)
      throws IOException, InterruptedException {
    out.write("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n".getBytes(ISO_8859_1));
    Matcher until = UNTIL.matcher(target);
    Thread.sleep(
        until.find()
            ? Duration.between(
                Instant.now(), Instant.ofEpochSecond(Long.parseLong(until.group(1)) + 1))
            : Duration.ofDays(1));
    out.write("0\r\n\r\n".getBytes(ISO_8859_1));
  }

  /** By HTTP/1.0, whose answer has no chunks and ends with the connection. */
  private static Answer ask(Question question) {
    try (SocketChannel engine = SocketChannel.open(UnixDomainSocketAddress.of(question.engine()))) {
      Channels.newOutputStream(engine)
          .write(("GET " + question.target() + " HTTP/1.0\r\n\r\n").getBytes(ISO_8859_1));
      String[] parts =
          new String(Channels.newInputStream(engine).readAllBytes(), ISO_8859_1)
              .split("\r\n\r\n", 2);
      return new Answer(
          parts[0]
              .replaceFirst("^HTTP/1.0", "HTTP/1.1")
              .replaceAll("(?i)\r\n(Content-Length|Connection):[^\r]*", ""),
          parts[1]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
