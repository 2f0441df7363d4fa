package dev.driftline.desired.source;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A source in which some files have an earlier text. */
public record RestoredFiles(SourceTree source, Map<Path, String> texts)
    implements SourceTree, ForwardingFiles {
  @Override
  public byte[] read(Path file) {
    String text = texts.get(file);
    return text != null ? text.getBytes(StandardCharsets.UTF_8) : source.read(file);
  }

  @Override
  public boolean isFile(Path path) {
    return texts.containsKey(path) || source.isFile(path);
  }

  @Override
  public boolean versioned() {
    return source.versioned();
  }

  @Override
  public boolean holds(Path path) {
    return texts.containsKey(path) || source.holds(path);
  }

  @Override
  public List<Path> children(Path folder) {
    return source.children(folder);
  }

  @Override
  public List<Path> filesUnder(Path path) {
    return Stream.concat(
            source.filesUnder(path).stream(),
            texts.keySet().stream().filter(file -> file.startsWith(path)))
        .distinct()
        .sorted()
        .toList();
  }

  @Override
  public boolean everHeld(Path file, byte[] content) {
    return source.everHeld(file, content);
  }

  @Override
  public boolean isExecutable(Path file) {
    return source.isExecutable(file);
  }

  @Override
  public List<Path> removedUnder(Path path) {
    return source.removedUnder(path).stream().filter(file -> !texts.containsKey(file)).toList();
  }

  @Override
  public Instant changedAt(Path file) {
    return source.changedAt(file);
  }

  @Override
  public Optional<FileReplacer> writer() {
    return source.writer();
  }

  @Override
  public String toString() {
    return texts.keySet().toString();
  }
}
