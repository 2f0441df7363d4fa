package dev.driftline.desired.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.Commit;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Origin;
import dev.driftline.base.Slashes;
import dev.driftline.desired.source.OutsideSource;
import dev.driftline.desired.source.SourceTree;
import dev.driftline.desired.source.WorkFolder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.revwalk.RevCommit;
import org.jspecify.annotations.Nullable;

/** A source at one commit. Its files come straight from the mirror, so no path can leave it. */
public final class Checkout implements SourceTree {
  private static final int MAX_LINKS = 40;
  private static final byte[] LFS_POINTER =
      "version https://git-lfs.github.com/spec/".getBytes(UTF_8);

  private final GitSource source;
  private final Commit commit;
  private final Tree tree;
  private final Fetch fetch;
  private final Map<String, Optional<Checkout>> others = new ConcurrentHashMap<>();

  /**
   * How the attempt to fetch went.
   *
   * @param at the last good fetch of this ref
   * @param failure why this attempt failed
   * @param forcedFrom the ref's earlier commit, where this fetch found it gone from the history
   */
  public record Fetch(
      @Nullable Instant at,
      boolean offline,
      @Nullable String failure,
      @Nullable String forcedFrom) {}

  private Checkout(GitSource source, Mirror mirror, RevCommit commit, Fetch fetch) {
    this.source = source;
    this.commit = History.describe(commit);
    this.tree = new Tree(mirror, commit, source.repositories(), 0);
    this.fetch = fetch;
  }

  static Checkout fetch(GitSource source) {
    Mirror mirror = source.repositories().mirror(source.remote());
    String what = "%s of source %s (%s)".formatted(source.ref(), source.name(), source.remote());
    Optional<Mirror.Known> before =
        source.repositories().offline()
            ? mirror.known(source.ref())
            : lastGood(mirror, source.ref());
    if (source.repositories().offline()) {
      Mirror.Known known =
          before.orElseThrow(() ->
              new DriftlineException(
                  what + " has not been fetched yet. Run once without --offline."));
      return new Checkout(
          source, mirror, known.commit(), new Fetch(known.fetchedAt(), true, null, null));
    }
    try {
      Mirror.Known now = mirror.fetch(source.ref());
      String forcedFrom =
          before
              .map(Mirror.Known::commit)
              .filter(old -> mirror.commit(old.name()).isPresent())
              .filter(old -> !new History(mirror, now.commit()).contains(old))
              .map(RevCommit::name)
              .orElse(null);
      return new Checkout(
          source, mirror, now.commit(), new Fetch(now.fetchedAt(), false, null, forcedFrom));
    } catch (DriftlineException e) {
      String failure = "Cannot fetch " + what + ": " + e.getMessage();
      Mirror.Known known = before.orElseThrow(() -> new DriftlineException(failure, e));
      return new Checkout(
          source, mirror, known.commit(), new Fetch(known.fetchedAt(), false, failure, null));
    }
  }

  /** A damaged mirror must not keep a fetch from being tried. */
  private static Optional<Mirror.Known> lastGood(Mirror mirror, String ref) {
    try {
      return mirror.known(ref);
    } catch (Disk.Unusable e) {
      return Optional.empty();
    }
  }

  /** What is amiss with the way that it was fetched, although that worked. */
  public List<String> warnings() {
    return Stream.concat(
            source.remote().warning().stream(),
            source.repositories().mirror(source.remote()).relocation().stream())
        .toList();
  }

  public GitSource source() {
    return source;
  }

  public Commit commit() {
    return commit;
  }

  public Fetch fetch() {
    return fetch;
  }

  /** The same source at another commit, if the mirror has that one. */
  public Optional<Checkout> at(String id) {
    Mirror mirror = source.repositories().mirror(source.remote());
    return others.computeIfAbsent(
        id, _ -> mirror.commit(id).map(other -> new Checkout(source, mirror, other, fetch)));
  }

  public boolean descendsFrom(Checkout earlier) {
    return source
        .repositories()
        .mirror(source.remote())
        .commit(earlier.commit.id())
        .filter(tree.history()::contains)
        .isPresent();
  }

  /** The commit that last changed a line. Empty for a file that git does not hold. */
  public Optional<Commit> blame(Origin line) {
    return held(line.file())
        .filter(Entry::isFile)
        .flatMap(file -> file.tree().history().blame(file.path(), line.line()));
  }

  /** The top of a real copy of the commit, for a build. It lasts no longer than this process. */
  public Path export() {
    return source.repositories().export(exports -> exports.whole(this));
  }

  /** A copy of a folder that a command may write to, with the rest of the commit around it. */
  public WorkFolder scratch(Path folder, @Nullable Path overlay) {
    return source.repositories().export(exports -> exports.scratch(this, folder, overlay));
  }

  @Override
  public byte[] read(Path file) {
    Entry entry = find(file).orElseThrow(() -> new DriftlineException(file + " does not exist."));
    if (entry.isFolder()) {
      throw new DriftlineException(file + " is a folder, not a file.");
    }
    byte[] content = entry.tree().read(entry);
    if (Arrays.mismatch(content, LFS_POINTER) == LFS_POINTER.length) {
      throw new DriftlineException(file + " is stored in Git LFS, which Driftline does not read.");
    }
    return content;
  }

  @Override
  public boolean isFile(Path path) {
    return find(path).filter(Entry::isFile).isPresent();
  }

  @Override
  public boolean isDirectory(Path path) {
    return find(path).filter(Entry::isFolder).isPresent();
  }

  @Override
  public boolean versioned() {
    return true;
  }

  @Override
  public boolean holds(Path path) {
    return held(path).isPresent();
  }

  @Override
  public List<Path> children(Path folder) {
    return held(folder).stream()
        .flatMap(entry -> entry.children().keySet().stream())
        .map(folder::resolve)
        .toList();
  }

  @Override
  public List<Path> filesUnder(Path path) {
    List<Path> files = new ArrayList<>();
    held(path)
        .ifPresent(top ->
            Walk.over(
                top,
                path,
                (file, entry) -> {
                  if (entry.isFile()) {
                    files.add(file);
                  }
                }));
    return files;
  }

  @Override
  public boolean everHeld(Path file, byte[] content) {
    return place(file).filter(place -> place.history().everHeld(place.path(), content)).isPresent();
  }

  /**
   * The latest commit in which the file had this content, or with null was absent. None for a
   * submodule's file.
   */
  public Optional<String> lastWith(Path file, byte @Nullable [] content) {
    return place(file)
        .filter(place -> place.history().equals(tree.history()))
        .flatMap(place -> place.history().lastWith(place.path(), content));
  }

  @Override
  public List<Path> removedUnder(Path path) {
    return place(path).stream()
        .flatMap(place -> place.history().everUnder(place.path()).stream())
        .map(below -> path.resolve(below).normalize())
        .filter(file -> file.startsWith(path) && !holds(file))
        .toList();
  }

  @Override
  public Instant changedAt(Path file) {
    return place(file)
        .flatMap(place -> place.history().lastChange(place.path()))
        .orElse(Instant.EPOCH);
  }

  /** A path within the repository or the submodule that has it, or would have it. */
  private record Place(History history, String path) {}

  private Optional<Place> place(Path path) {
    for (Path known = path;
        known != null && known.startsWith(source.root());
        known = known.getParent()) {
      Entry entry = held(known).orElse(null);
      if (entry != null) {
        String rest = Slashes.relative(known, path);
        Entry inside =
            FileMode.GITLINK.equals(entry.mode().getBits())
                ? entry.children().values().stream()
                    .findFirst()
                    .map(child -> child.tree().top())
                    .orElse(entry)
                : entry;
        return Optional.of(
            new Place(
                inside.tree().history(), (inside.path() + "/" + rest).replaceAll("^/|/$", "")));
      }
    }
    return Optional.empty();
  }

  @Override
  public boolean isExecutable(Path file) {
    return held(file)
        .filter(entry -> FileMode.EXECUTABLE_FILE.equals(entry.mode().getBits()))
        .isPresent();
  }

  /** Follows links. Throws an {@link OutsideSource} for a path that leaves the repository. */
  Optional<Entry> find(Path path) {
    Path root = source.root();
    if (!path.startsWith(root)) {
      throw new OutsideSource(path);
    }
    Deque<String> rest = new ArrayDeque<>();
    path.forEach(name -> rest.add(name.toString()));
    rest.removeFirst();
    Deque<Entry> trail = new ArrayDeque<>(List.of(tree.top()));
    for (int links = 0; !rest.isEmpty(); ) {
      String name = rest.removeFirst();
      if (name.equals("..")) {
        trail.removeLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        Entry next = trail.getLast().children().get(name);
        if (next == null) {
          return Optional.empty();
        }
        if (!next.isLink()) {
          trail.add(next);
          continue;
        }
        String target = next.target();
        if (++links > MAX_LINKS || target.matches("(?s)([/\\\\]|[A-Za-z]:).*")) {
          throw new OutsideSource(path);
        }
        List.of(target.split("/", -1)).reversed().forEach(rest::addFirst);
      }
      if (trail.isEmpty()) {
        throw new OutsideSource(path);
      }
    }
    return Optional.of(trail.getLast());
  }

  Optional<Entry> held(Path path) {
    try {
      return find(path);
    } catch (OutsideSource e) {
      return Optional.empty();
    }
  }
}
