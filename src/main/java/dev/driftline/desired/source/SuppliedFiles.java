package dev.driftline.desired.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Map;

/** Some files that exist only in memory, in front of all others. */
public record SuppliedFiles(Map<Path, String> texts, SourceFiles rest) implements SourceFiles {
  @Override
  public byte[] read(Path file) {
    String text = texts.get(file);
    return text == null ? rest.read(file) : text.getBytes(UTF_8);
  }

  @Override
  public boolean isFile(Path path) {
    return texts.containsKey(path) || rest.isFile(path);
  }

  @Override
  public boolean isDirectory(Path path) {
    return rest.isDirectory(path)
        || texts.keySet().stream().anyMatch(file -> path.equals(file.getParent()));
  }

  @Override
  public String toString() {
    return texts.keySet().toString(); // the texts may hold secrets
  }
}
