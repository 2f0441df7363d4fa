package dev.driftline.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.FileHandler;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Driftline did and how long it took: for {@code --debug}, and for the window's log file.
 *
 * <p>It cannot mask, so it takes nothing that may hold a secret. A line is a constant template,
 * filled with numbers, enum constants and the names that reports also print. Of an exception it
 * keeps the type and the stack trace but not the message, and of any other object only the type.
 */
public final class Log {
  private static final int LARGEST_FILE = 4 << 20;
  private static final int FILES = 2;
  private static final int MOST_CAUSES = 10;
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private static volatile @Nullable Consumer<String> console;
  private static volatile boolean everythingToFile;
  private static @Nullable Path folder;
  private static @Nullable Handler file;

  private Log() {}

  /** Until more is asked for, only faults are logged. The first of them creates the folder. */
  public static synchronized void open(Path logFolder) {
    folder = logFolder;
  }

  public static void copyTo(Consumer<String> lines) {
    console = lines;
  }

  public static void recordEverything() {
    everythingToFile = true;
  }

  public static synchronized void close() {
    console = null;
    everythingToFile = false;
    folder = null;
    if (file != null) {
      file.close();
      file = null;
    }
  }

  public static boolean isOn() {
    return everythingToFile || console != null;
  }

  /**
   * Each {@code {}} stands for the next value. A string among them must be a name, never a value.
   */
  public static void debug(String template, @Nullable Object... values) {
    if (isOn()) {
      write(fill(template, values), everythingToFile);
    }
  }

  /** Does the work, and logs as {@link #debug} does with the time that it took. */
  public static <T> T timed(Supplier<T> work, String template, Object... values) {
    if (!isOn()) {
      return work.get();
    }
    long start = System.nanoTime();
    String outcome = "failed after";
    try {
      T result = work.get();
      outcome = "took";
      return result;
    } finally {
      write(
          fill(template, values)
              + ": "
              + outcome
              + " "
              + (System.nanoTime() - start) / 1_000_000
              + " ms",
          everythingToFile);
    }
  }

  /** Logs an unexpected exception, even in a command. Returns the file, if one can be written. */
  static Optional<Path> fault(Throwable fault) {
    write("unexpected " + shown(fault), true);
    return currentFile();
  }

  /**
   * The file that was written last. A {@link FileHandler} does not tell its file's name, to which
   * it adds a number while another Driftline has the usual one open.
   */
  public static synchronized Optional<Path> currentFile() {
    File[] files =
        folder == null || file == null
            ? null
            : folder.toFile().listFiles((_, name) -> !name.endsWith(".lck"));
    return Stream.ofNullable(files)
        .flatMap(Stream::of)
        .max(Comparator.comparingLong(File::lastModified))
        .map(File::toPath);
  }

  private static String fill(String template, @Nullable Object[] values) {
    StringBuilder line = new StringBuilder();
    int from = 0;
    for (int at = template.indexOf("{}"), i = 0; at >= 0; at = template.indexOf("{}", from)) {
      line.append(template, from, at).append(shown(values[i++]));
      from = at + 2;
    }
    return line.append(template, from, template.length()).toString();
  }

  private static String shown(@Nullable Object value) {
    return switch (value) {
      case null -> "-";
      case Worded constant -> constant.word();
      case String _, Number _, Enum<?> _, StackId _, Origin _ ->
          CONTROL.matcher(value.toString()).replaceAll("?");
      case Throwable fault ->
          Stream.iterate(fault, Objects::nonNull, Throwable::getCause)
              .limit(MOST_CAUSES)
              .map(Log::trace)
              .collect(Collectors.joining("\n  caused by "));
      default -> value.getClass().getSimpleName();
    };
  }

  private static String trace(Throwable fault) {
    return Stream.of(fault.getStackTrace())
        .map(frame -> "\n    at " + frame)
        .collect(Collectors.joining("", fault.getClass().getName(), ""));
  }

  private static synchronized void write(String text, boolean toFile) {
    String line = Instant.now().truncatedTo(ChronoUnit.MILLIS) + " " + text;
    Optional.ofNullable(console).ifPresent(lines -> lines.accept(line));
    if (toFile && folder != null) {
      try {
        if (file == null) {
          file = RotatingFile.in(folder);
        }
        file.publish(new LogRecord(Level.INFO, line));
      } catch (IOException e) {
        folder = null; // Driftline works without its log
      }
    }
  }

  /**
   * A class of its own, so that a command loads none of java.util.logging until it needs the file.
   */
  private static final class RotatingFile extends java.util.logging.Formatter {
    static Handler in(Path folder) throws IOException {
      PrivateFiles.createFolders(folder);
      Handler handler =
          new FileHandler(
              folder.toString().replace("%", "%%") + "/driftline-%g.log",
              LARGEST_FILE,
              FILES,
              true);
      handler.setEncoding(UTF_8.name());
      handler.setFormatter(new RotatingFile());
      return handler;
    }

    @Override
    public String format(LogRecord entry) {
      return entry.getMessage() + "\n";
    }
  }
}
