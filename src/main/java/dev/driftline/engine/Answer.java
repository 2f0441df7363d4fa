package dev.driftline.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.transport.DockerHttpClient.Response;
import dev.driftline.model.Json;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** An engine's response, which knows whether it was read to its end. */
final class Answer implements AutoCloseable {
  private static final int LONGEST_MESSAGE = 8192;

  private final Response response;
  private boolean ended;

  Answer(Response response) {
    this.response = response;
  }

  int status() {
    return response.getStatusCode();
  }

  /** Empty when absent. */
  String header(String name) {
    return Objects.requireNonNullElse(response.getHeader(name), "");
  }

  InputStream body() {
    return new FilterInputStream(response.getBody()) {
      @Override
      public int read() throws IOException {
        return noteEnd(in.read());
      }

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        return noteEnd(in.read(buffer, offset, length));
      }

      @Override
      public void close() {
        // Closing the client's stream would read all the rest, which may never end.
      }
    };
  }

  /** The start of the body. */
  String text() throws IOException {
    return new String(body().readNBytes(LONGEST_MESSAGE), UTF_8).strip();
  }

  /** The engine's own words for a request that it did not carry out. */
  EngineException refusal() throws IOException {
    String message = messageIn(text());
    return new EngineException(
        status(), message.isEmpty() ? "The engine answered with HTTP " + status() + "." : message);
  }

  boolean leavesConnectionUsable() {
    boolean delimited =
        status() == 204
            || status() == 304
            || !header("Content-Length").isEmpty()
            || !header("Transfer-Encoding").isEmpty();
    return ended && delimited && !header("Connection").equalsIgnoreCase("close");
  }

  @Override
  public void close() {
    response.close();
  }

  private int noteEnd(int result) {
    ended |= result < 0;
    return result;
  }

  private static String messageIn(String text) {
    try {
      return Json.text(Json.parse(text).path("message")).strip();
    } catch (IOException e) {
      return text.startsWith("<") ? "" : text; // a proxy's HTML page says no more than its status
    }
  }
}
