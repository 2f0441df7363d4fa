package dev.driftline.desired.source;

import dev.driftline.actual.files.DesktopPaths;
import dev.driftline.actual.files.FileAccess;
import dev.driftline.actual.state.HostFile;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Slashes;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A host's files as one read finds them. Every path is the host's, and each is asked for once. They
 * stay in memory.
 */
public final class HostTree implements SourceTree {
  public static final HostTree UNREACHABLE =
      new HostTree(FileAccess.none("the host was not read"), (_, _) -> {});

  private static final int MOST_IN_A_MOUNT = 200;
  private static final int DEEPEST_IN_A_MOUNT = 8;

  private final FileAccess host;
  private final BiConsumer<String, HostFile> seen;
  private final Map<String, HostFile> stats = new ConcurrentHashMap<>();
  private final Map<String, HostFile> contents = new ConcurrentHashMap<>();
  private final Map<String, List<String>> listings = new ConcurrentHashMap<>();

  /** {@code seen} hears of each path that was looked at. */
  public HostTree(FileAccess host, BiConsumer<String, HostFile> seen) {
    this.host = host;
    this.seen = seen;
  }

  /** An absolute path of the host, as the loader takes it. */
  public static Path path(String onHost) {
    return Path.of(DesktopPaths.onHost(onHost)).toAbsolutePath().normalize();
  }

  /** The reverse of {@link #path}. */
  public static String spelled(Path path) {
    Path absolute = path.normalize();
    return absolute.getRoot() == null
        ? absolute.toString()
        : "/" + Slashes.relative(absolute.getRoot(), absolute);
  }

  /** Asks in one round trip for what would otherwise take one each. */
  public void fetch(Collection<Path> paths, Collection<Path> withContent) {
    Set<String> content = unknownTo(contents, withContent);
    host.read(unknownTo(stats, paths), content)
        .forEach((path, file) -> {
          // A file that may not be read may still be looked at.
          if (!content.contains(path) || file.type() != HostFile.Type.UNKNOWN) {
            stats.put(path, file);
          }
          if (content.contains(path)) {
            contents.put(path, file);
          }
          seen.accept(path, file);
        });
  }

  /** Likewise for {@link #filesUnder}. */
  public void fetchNames(Collection<Path> folders) {
    fetch(folders, List.of());
    Set<String> unlisted =
        unknownTo(
            listings,
            folders.stream().filter(path -> stat(path).type() == HostFile.Type.FOLDER).toList());
    Map<String, List<String>> found = host.list(unlisted, DEEPEST_IN_A_MOUNT, MOST_IN_A_MOUNT);
    for (String folder : unlisted) {
      listings.put(
          folder,
          found.getOrDefault(folder, List.of()).stream()
              .filter(name -> !("/" + name).contains("/.") && name.matches("\\P{Cntrl}+"))
              .sorted()
              .toList());
    }
    fetch(folders.stream().flatMap(this::listed).toList(), List.of());
  }

  /** What is there, or why that cannot be told. */
  public HostFile stat(Path path) {
    fetch(List.of(path), List.of());
    return Objects.requireNonNull(stats.get(spelled(path)));
  }

  @Override
  public byte[] read(Path file) {
    fetch(List.of(), List.of(file));
    HostFile found = known(file, Objects.requireNonNull(contents.get(spelled(file))));
    if (found.bytes() == null && !isEmptyDevice(found)) {
      throw new DriftlineException(
          spelled(file)
              + switch (found.type()) {
                case ABSENT -> " does not exist on the host.";
                case FILE -> " is larger than the limit of " + HostFile.LARGEST_MIB + " MiB.";
                default -> " on the host is not a file.";
              });
    }
    return Objects.toString(found.bytes(), "").getBytes(StandardCharsets.ISO_8859_1);
  }

  @Override
  public boolean isFile(Path path) {
    HostFile found = known(path, stat(path));
    return found.type() == HostFile.Type.FILE || isEmptyDevice(found);
  }

  @Override
  public boolean isDirectory(Path path) {
    return known(path, stat(path)).type() == HostFile.Type.FOLDER;
  }

  @Override
  public boolean isOnHost() {
    return true;
  }

  @Override
  public boolean versioned() {
    return false;
  }

  @Override
  public boolean holds(Path path) {
    return stat(path).exists();
  }

  @Override
  public List<Path> children(Path folder) {
    fetchNames(List.of(folder));
    return listed(folder).filter(path -> folder.equals(path.getParent())).toList();
  }

  /** None for a folder with many, which holds data. Hidden ones are left out. */
  @Override
  public List<Path> filesUnder(Path path) {
    fetchNames(List.of(path));
    return Stream.concat(Stream.of(path), listed(path))
        .filter(file -> stat(file).type() == HostFile.Type.FILE)
        .toList();
  }

  @Override
  public boolean everHeld(Path file, byte[] content) {
    return isFile(file) && Arrays.equals(read(file), content);
  }

  @Override
  public boolean isExecutable(Path file) {
    return (stat(file).mode() & 0100) != 0;
  }

  @Override
  public Optional<FileReplacer> writer() {
    return Optional.of((file, before, after) -> host.replace(spelled(file), before, after));
  }

  private Stream<Path> listed(Path folder) {
    return listings.getOrDefault(spelled(folder), List.of()).stream().map(folder::resolve);
  }

  private static boolean isEmptyDevice(HostFile file) {
    return file.type() == HostFile.Type.OTHER && file.detail().equals("/dev/null");
  }

  /** What could not be looked at must not pass for absent. */
  private static HostFile known(Path path, HostFile file) {
    if (file.type() == HostFile.Type.UNKNOWN) {
      throw new DriftlineException(
          "Cannot read "
              + spelled(path)
              + " on the host: "
              + file.detail().replaceFirst("\\.$", "")
              + ".");
    }
    return file;
  }

  private static Set<String> unknownTo(Map<String, ?> known, Collection<Path> paths) {
    return paths.stream()
        .map(HostTree::spelled)
        .filter(path -> !known.containsKey(path))
        .collect(Collectors.toSet());
  }
}
