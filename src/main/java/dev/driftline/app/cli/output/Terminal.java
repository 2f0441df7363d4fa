package dev.driftline.app.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import java.io.BufferedReader;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A command's streams. All output passes through {@link Escapes} on its way here. */
public final class Terminal {
  private final PrintWriter out;
  private final PrintWriter err;
  private final @Nullable BufferedReader keyboard;
  private final boolean colour;
  private final boolean unicode;

  /** The lines that stay below all other output. */
  private List<Line> footer = List.of();

  /** Standard output for what is no text; null where that would reach a screen. */
  private @Nullable OutputStream bytes;

  /** {@code keyboard} is null when nobody is there to answer a question. */
  public Terminal(
      Writer out, Writer err, @Nullable Reader keyboard, boolean colour, boolean unicode) {
    this.out = new PrintWriter(out);
    this.err = new PrintWriter(err);
    this.keyboard = keyboard == null ? null : new BufferedReader(keyboard);
    this.colour = colour;
    this.unicode = unicode;
  }

  /** Files and pipes get UTF-8. A terminal gets its own encoding, and colour unless it is off. */
  @SuppressWarnings("SystemConsoleNull") // JDK 25 went back to null where there is no terminal
  public static Terminal system(Computer computer) {
    Console console = System.console();
    if (console == null || !console.isTerminal()) {
      return new Terminal(
              writer(FileDescriptor.out, UTF_8),
              writer(FileDescriptor.err, UTF_8),
              null,
              false,
              true)
          .withBytes(new FileOutputStream(FileDescriptor.out));
    }
    Charset charset = console.charset();
    return new Terminal(
        writer(FileDescriptor.out, charset),
        writer(FileDescriptor.err, charset),
        console.reader(),
        wantsColour(computer),
        charset.equals(UTF_8));
  }

  static boolean wantsColour(Computer computer) {
    // The old Windows console prints escapes as text; Windows Terminal sets WT_SESSION.
    boolean able =
        computer.variable("TERM").map(term -> !term.equals("dumb")).orElse(false)
            || computer.variable("WT_SESSION").isPresent();
    return able && computer.variable("NO_COLOR").isEmpty();
  }

  private static Writer writer(FileDescriptor stream, Charset charset) {
    return new PrintWriter(new FileOutputStream(stream), false, charset);
  }

  public Terminal withBytes(OutputStream stream) {
    bytes = stream;
    return this;
  }

  public OutputStream binary() {
    if (bytes == null) {
      throw new DriftlineException(
          "An archive is not printed to a terminal. Send it to a file with > FILE.");
    }
    return bytes;
  }

  public void print(Line line) {
    print(List.of(line));
  }

  public void print(List<Line> lines) {
    aboveFooter(() -> {
      lines.forEach(line -> out.append(line.text(colour)).append('\n'));
      out.flush();
    });
  }

  /** Draws these in place of the last such lines. Only for a terminal that has {@link #colour}. */
  void footer(List<Line> lines) {
    aboveFooter(() -> footer = lines);
  }

  private synchronized void aboveFooter(Runnable output) {
    if (!footer.isEmpty()) {
      out.append("\033[" + footer.size() + "A\r\033[J").flush();
    }
    output.run();
    if (!footer.isEmpty()) {
      // A line that wrapped would take two rows, and the next redraw would leave one behind.
      out.append(
              footer.stream()
                  .map(line -> line.text(true) + "\n")
                  .collect(Collectors.joining("", "\033[?7l", "\033[?7h")))
          .flush();
    }
  }

  /** Prints a result of many lines, such as YAML, and ends it with a line feed. */
  public void document(String text) {
    write(out, text);
  }

  public void json(JsonNode node) {
    document(Json.pretty(node));
  }

  /** Progress, warnings and errors. They have no colour, as only they may be sent to a file. */
  public void tell(String text) {
    aboveFooter(() -> write(err, text));
  }

  /** Anything but a yes is a no, and so is having nobody to ask. */
  public synchronized boolean confirm(String question) {
    if (keyboard == null) {
      return false;
    }
    footer(List.of());
    err.append(Escapes.document(question)).append(" [y/N] ").flush();
    try {
      String answer = Objects.requireNonNullElse(keyboard.readLine(), "").strip();
      return answer.equalsIgnoreCase("y") || answer.equalsIgnoreCase("yes");
    } catch (IOException e) {
      return false;
    }
  }

  public boolean interactive() {
    return keyboard != null;
  }

  public boolean colour() {
    return colour;
  }

  public Badges badges() {
    return new Badges(unicode);
  }

  /** Whether results were lost, as on a full disk. */
  public boolean failed() {
    return out.checkError();
  }

  /** For picocli's help, which holds only Driftline's own words. */
  public PrintWriter helpWriter() {
    return out;
  }

  private static void write(PrintWriter stream, String text) {
    String safe = Escapes.document(text.replace("\r\n", "\n"));
    stream.append(safe.endsWith("\n") ? safe : safe + "\n").flush();
  }
}
