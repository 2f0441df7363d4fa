package dev.driftline.desired.trust;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A command of a source.
 *
 * @param line exactly what it runs, as a shell would read it
 * @param words its program and arguments; empty when a shell reads the line
 */
public record Command(SourceCommand.Purpose purpose, String line, List<String> words) {
  public static Command shell(SourceCommand.Purpose purpose, String line) {
    return new Command(purpose, line, List.of());
  }

  /** No shell is involved. {@code words} must not be empty. */
  public static Command direct(SourceCommand.Purpose purpose, List<String> words) {
    String line =
        words.stream()
            .map(word ->
                word.matches("[\\w@%+:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
            .collect(Collectors.joining(" "));
    return new Command(purpose, line, List.copyOf(words));
  }

  /**
   * Safe to show and to store: the arguments of a command that prints a secret may be that secret.
   */
  String summary() {
    return purpose == SourceCommand.Purpose.SECRET
        ? line.strip().replaceFirst("(?s)[\\s=].*", " …")
        : line;
  }

  @Override
  public String toString() {
    String kind =
        switch (purpose) {
          case GENERATOR -> "generator";
          case SECRET -> "secret command";
          case BEFORE_SYNC -> "before_sync command";
        };
    return kind + " `" + summary() + "`";
  }
}
