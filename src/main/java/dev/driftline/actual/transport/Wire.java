package dev.driftline.actual.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.driftline.actual.engine.ApiCall;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentLengthStrategy;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.DefaultContentLengthStrategy;
import org.apache.hc.core5.http.impl.io.ChunkedInputStream;
import org.apache.hc.core5.http.impl.io.ChunkedOutputStream;
import org.apache.hc.core5.http.impl.io.ContentLengthInputStream;
import org.apache.hc.core5.http.impl.io.DefaultHttpResponseParser;
import org.apache.hc.core5.http.impl.io.IdentityInputStream;
import org.apache.hc.core5.http.impl.io.SessionInputBufferImpl;
import org.apache.hc.core5.http.impl.io.SessionOutputBufferImpl;

/**
 * HTTP/1.1 over a transport's two streams. It never repeats a request, follows a redirect or uses a
 * proxy.
 */
final class Wire implements Closeable {
  private static final Http1Config LIMITS =
      Http1Config.custom().setMaxLineLength(64 * 1024).setMaxHeaderCount(200).build();

  private static final int CHUNK = 64 * 1024;

  private final InputStream in;
  private final OutputStream out;
  private final Closeable transport;
  private final String host;
  private final String basePath;
  private final SessionInputBufferImpl buffer =
      new SessionInputBufferImpl(16 * 1024, LIMITS.getMaxLineLength());
  private final DefaultHttpResponseParser parser = new DefaultHttpResponseParser(LIMITS);

  Wire(InputStream in, OutputStream out, Closeable transport) {
    this(in, out, transport, "docker", "");
  }

  /** {@code basePath} is for an engine behind a reverse proxy. */
  Wire(InputStream in, OutputStream out, Closeable transport, String host, String basePath) {
    this.in = in;
    this.out = out;
    this.transport = transport;
    this.host = host;
    this.basePath = basePath;
  }

  /** {@code version} is empty, or as in {@code /v1.41}. */
  Answer send(String version, ApiCall call) throws IOException {
    out.write(head(version, call).getBytes(ISO_8859_1));
    switch (call.body()) {
      case ApiCall.Body.Bytes whole -> out.write(whole.bytes());
      case ApiCall.Body.Streamed streamed -> {
        ChunkedOutputStream chunks =
            new ChunkedOutputStream(new SessionOutputBufferImpl(CHUNK), out, CHUNK);
        streamed.writeTo(chunks);
        chunks.close(); // not on a failure, or the engine would take a part for the whole
      }
    }
    out.flush();
    return nextAnswer();
  }

  /** Sends them in one write. Each {@link #nextAnswer} must be read to its end before the next. */
  void sendReads(String version, List<ApiCall> reads) throws IOException {
    StringBuilder heads = new StringBuilder();
    reads.forEach(read -> heads.append(head(version, read)));
    out.write(heads.toString().getBytes(ISO_8859_1));
    out.flush();
  }

  Answer nextAnswer() throws IOException {
    try {
      ClassicHttpResponse head;
      do {
        head = parser.parse(buffer, in);
        if (head == null) {
          throw new IOException("The connection was closed without an answer.");
        }
      } while (head.getCode() < 200);
      return answer(head);
    } catch (HttpException e) {
      throw new IOException("The answer is not HTTP.", e);
    }
  }

  @Override
  public void close() {
    try {
      transport.close();
    } catch (IOException e) {
      // It was broken already, which is as good as closed.
    }
  }

  private String head(String version, ApiCall call) {
    StringBuilder head = new StringBuilder(256).append(call.method()).append(' ');
    head.append(basePath).append(version).append(call.path().encoded());
    head.append(" HTTP/1.1\r\nHost: ").append(host).append("\r\nUser-Agent: Driftline\r\n");
    call.headers().forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
    if (!call.onlyReads()) {
      head.append(
              call.body() instanceof ApiCall.Body.Bytes(byte[] bytes)
                  ? "Content-Length: " + bytes.length
                  : "Transfer-Encoding: chunked")
          .append("\r\n");
    }
    return head.append("\r\n").toString();
  }

  private Answer answer(ClassicHttpResponse head) throws HttpException {
    boolean empty = head.getCode() == 204 || head.getCode() == 304;
    long length = empty ? 0 : DefaultContentLengthStrategy.INSTANCE.determineLength(head);
    if (length == ContentLengthStrategy.CHUNKED) {
      return new Answer(head, new ChunkedInputStream(buffer, in, LIMITS), true);
    }
    return length < 0
        ? new Answer(head, new IdentityInputStream(buffer, in), false)
        : new Answer(head, new ContentLengthInputStream(buffer, in, length), true);
  }
}
