package dev.driftline.fleet.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.AtomicFiles;
import dev.driftline.base.DriftlineException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An env file that git lacks, or the variables that one on a host lacks, as the live values suggest
 * them. Only writing it lets them out.
 */
public final class EnvDraft {
  private final String name;
  private final Map<String, String> values;
  private final List<String> unknown;
  private final @Nullable Runnable hostEdit;

  EnvDraft(
      String name, Map<String, String> values, List<String> unknown, @Nullable Runnable hostEdit) {
    this.hostEdit = hostEdit;
    this.name = name;
    this.values = new TreeMap<>(values);
    this.unknown = unknown;
  }

  /** From the stack's folder, and so from its overlay. */
  public String name() {
    return name;
  }

  public List<String> variables() {
    return List.copyOf(values.keySet());
  }

  /** Those that the files need, but the live values do not give away. */
  public List<String> unknown() {
    return unknown;
  }

  /** Whether it is for {@link #writeOnHost}, and not for an overlay. */
  public boolean isOnHost() {
    return hostEdit != null;
  }

  /** Leaves the file's other lines as they are. The fleet must still be open. */
  public void writeOnHost() {
    if (values.isEmpty()) {
      throw new DriftlineException(
          "The live values give away none of these, so set them in "
              + name
              + " yourself: "
              + String.join(", ", unknown)
              + ".");
    }
    Objects.requireNonNull(hostEdit).run();
  }

  /** Only the user can read the file. An existing one is never replaced. */
  public Path write(Path overlay) {
    Path file = overlay.resolve(name);
    try {
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      String lacking =
          unknown.stream().map(variable -> "# " + variable + "=\n").collect(Collectors.joining());
      AtomicFiles.create(file, (text(values) + lacking).getBytes(UTF_8));
      return file;
    } catch (FileAlreadyExistsException e) {
      throw new DriftlineException(e.getFile() + " exists, and is left as it is.", e);
    } catch (IOException e) {
      throw new DriftlineException("Cannot write " + file + ": " + AtomicFiles.reason(e) + ".", e);
    }
  }

  static String text(Map<String, String> values) {
    return values.entrySet().stream()
        .map(each -> each.getKey() + "=" + quoted(each.getValue()) + "\n")
        .collect(Collectors.joining());
  }

  private static String quoted(String value) {
    return value.matches("[\\w./:@,+=-]*")
        ? value
        : '"'
            + value
                .replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("$", "\\$")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
            + '"';
  }
}
