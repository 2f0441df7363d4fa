package dev.driftline.base;

import java.nio.file.Path;
import java.util.Objects;

/** Where a value was written. {@code line} counts from 1, and is 0 for the file as a whole. */
public record Origin(Path file, int line) {
  /** The file's name and the line, as in {@code compose.yaml:12}. */
  @Override
  public String toString() {
    String name = Objects.toString(file.getFileName(), file.toString());
    return line > 0 ? name + ":" + line : name;
  }
}
