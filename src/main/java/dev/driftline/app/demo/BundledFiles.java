package dev.driftline.app.demo;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Slashes;
import dev.driftline.desired.source.SourceFiles;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Path;
import java.util.Optional;

/** The demo's files, read from the program's own resources. They appear to lie under one folder. */
final class BundledFiles implements SourceFiles {
  static final Path FOLDER = Path.of("/driftline-demo").toAbsolutePath();

  @Override
  public byte[] read(Path file) {
    URL resource =
        find(file).orElseThrow(() -> new DriftlineException(file + " is not part of the demo."));
    try (InputStream in = resource.openStream()) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new DriftlineException("Cannot read " + file + " from Driftline's own files.", e);
    }
  }

  @Override
  public boolean isFile(Path path) {
    return hasExtension(path) && find(path).isPresent();
  }

  @Override
  public boolean isDirectory(Path path) {
    return !hasExtension(path) && find(path).isPresent();
  }

  /** A class loader does not tell files from folders, but the demo's names do. */
  private static boolean hasExtension(Path path) {
    return String.valueOf(path.getFileName()).contains(".");
  }

  private static Optional<URL> find(Path path) {
    return Optional.of(path.normalize())
        .filter(inside -> inside.startsWith(FOLDER))
        .map(inside -> BundledFiles.class.getResource(Slashes.relative(FOLDER, inside)));
  }
}
