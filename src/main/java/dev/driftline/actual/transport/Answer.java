package dev.driftline.actual.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.Json;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;

/** An engine's response, which knows whether it was read to its end. */
final class Answer {
  private static final int LONGEST_MESSAGE = 8192;

  private final HttpResponse head;
  private final InputStream content;
  private final boolean delimited;
  private boolean ended;

  /** Unless {@code delimited}, the content ends only with the connection. */
  Answer(HttpResponse head, InputStream content, boolean delimited) {
    this.head = head;
    this.content = content;
    this.delimited = delimited;
  }

  int status() {
    return head.getCode();
  }

  /** Empty when absent. */
  String header(String name) {
    Header header = head.getFirstHeader(name);
    return header == null ? "" : header.getValue();
  }

  InputStream body() {
    return new FilterInputStream(content) {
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
        // Closing the content would read all the rest, which may never end.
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
    return ended && delimited && !header("Connection").equalsIgnoreCase("close");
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
