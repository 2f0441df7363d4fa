package dev.driftline.desired.workspace;

import dev.driftline.base.AtomicFiles;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.PrivateFiles;
import dev.driftline.desired.source.FolderFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/** Where Driftline keeps its own files. Nothing is created until something is written. */
public record StateFolder(Path path) {
  public static StateFolder of(Computer computer) {
    return of(computer, System.getProperty("os.name"));
  }

  static StateFolder of(Computer computer, String system) {
    return new StateFolder(
        computer
            .variable("DRIFTLINE_HOME")
            .map(chosen -> computer.resolve(computer.workingDirectory(), chosen))
            .orElseGet(() -> usual(computer, system)));
  }

  private static Path usual(Computer computer, String system) {
    if (system.startsWith("Windows")) {
      return folderIn(computer, "LOCALAPPDATA", "AppData/Local").resolve("Driftline");
    }
    if (system.startsWith("Mac")) {
      return computer.home().resolve("Library/Application Support/Driftline");
    }
    return folderIn(computer, "XDG_STATE_HOME", ".local/state").resolve("driftline");
  }

  private static Path folderIn(Computer computer, String variable, String underHome) {
    return computer
        .variable(variable)
        .map(Path::of)
        .filter(Path::isAbsolute)
        .orElse(computer.home().resolve(underHome));
  }

  /** Empty when there is no such file. Throws a {@link DriftlineException} if it is unreadable. */
  public Optional<byte[]> read(String name) {
    return Optional.of(path.resolve(name)).filter(Files::exists).map(new FolderFiles()::read);
  }

  /** Writes atomically. Only the user can read the file, or a folder that is made for it. */
  public void write(String name, byte[] content) {
    create(name, file -> AtomicFiles.write(file, content));
  }

  /** Makes an empty, private file unless there is one, for a program that then keeps it itself. */
  public void touch(String name) {
    create(
        name,
        file -> {
          try {
            AtomicFiles.create(file, new byte[0]);
          } catch (FileAlreadyExistsException expected) {
            // from an earlier run, or from another process just now
          }
        });
  }

  /** Renames a damaged file, so that a new one can take its place and nothing is lost. */
  public void setAside(String name) {
    create(
        name,
        file -> {
          Path aside = path.resolve(name + ".damaged");
          for (int number = 2; Files.exists(aside, LinkOption.NOFOLLOW_LINKS); number++) {
            aside = path.resolve(name + ".damaged-" + number);
          }
          Files.move(file, aside);
        });
  }

  private interface Creation {
    void of(Path file) throws IOException;
  }

  private void create(String name, Creation creation) {
    Path file = path.resolve(name);
    try {
      PrivateFiles.createFolders(Objects.requireNonNull(file.getParent()));
      creation.of(file);
    } catch (IOException e) {
      throw new DriftlineException(
          "Cannot write %s: %s. Set DRIFTLINE_HOME to a folder that you can write to."
              .formatted(file, AtomicFiles.reason(e)),
          e);
    }
  }
}
