package dev.driftline.desired.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;

/** Some files that exist only in memory, in front of all others. */
public record SuppliedFiles(Map<Path, byte[]> texts, SourceFiles rest) implements SourceFiles {
  public static Map<Path, byte[]> encoded(Map<Path, String> texts) {
    return texts.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue().getBytes(UTF_8)));
  }

  @Override
  public byte[] read(Path file) {
    byte[] text = texts.get(file);
    return text == null ? rest.read(file) : text;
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

  @Override
  public Path include(GitInclude repository) {
    return rest.include(repository);
  }

  @Override
  public Map<Path, SourceTree> included() {
    return rest.included();
  }
}
