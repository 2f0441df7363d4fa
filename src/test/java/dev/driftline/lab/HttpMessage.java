package dev.driftline.lab;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Optional;

/** The head of an HTTP request or response, and the stream on which its body follows. */
public record HttpMessage(String head, InputStream rest) {
  public static HttpMessage read(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    for (String line = line(in); !line.isBlank(); line = line(in)) {
      head.append(line);
    }
    return new HttpMessage(head + "\r\n", in);
  }

  String word(int index) {
    return head.split("\\s", -1)[index];
  }

  /** Whether only the end of the connection ends the body, as for an exec's output. */
  boolean endless() {
    return head.startsWith("HTTP/")
        && !word(1).matches("204|304")
        && header("content-length").isEmpty()
        && header("transfer-encoding").isEmpty();
  }

  /** Copies the message to {@code raw} as it arrives, and its decoded body to {@code body}. */
  public void copy(OutputStream raw, OutputStream body) throws IOException {
    raw.write(head.getBytes(ISO_8859_1));
    if (endless()) {
      rest.transferTo(raw);
    } else if (header("transfer-encoding").isPresent()) {
      int size;
      do {
        String line = line(rest);
        size = Integer.parseInt(line.strip(), 16);
        raw.write(line.getBytes(ISO_8859_1));
        copy(size, raw, body);
        raw.write(line(rest).getBytes(ISO_8859_1));
      } while (size > 0);
    } else {
      copy(Integer.parseInt(header("content-length").orElse("0")), raw, body);
    }
  }

  private void copy(int size, OutputStream raw, OutputStream body) throws IOException {
    byte[] bytes = rest.readNBytes(size);
    raw.write(bytes);
    body.write(bytes);
  }

  private Optional<String> header(String name) {
    return head.lines()
        .filter(line -> line.toLowerCase(Locale.ROOT).startsWith(name + ":"))
        .map(line -> line.substring(name.length() + 1).strip())
        .findFirst();
  }

  private static String line(InputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    int next;
    do {
      next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      line.write(next);
    } while (next != '\n');
    return line.toString(ISO_8859_1);
  }
}
