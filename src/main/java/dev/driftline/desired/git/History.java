package dev.driftline.desired.git;

import dev.driftline.base.Commit;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.eclipse.jgit.blame.BlameGenerator;
import org.eclipse.jgit.blame.BlameResult;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.AndTreeFilter;
import org.eclipse.jgit.treewalk.filter.PathFilter;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/** What led up to one commit. */
final class History {
  private static final int MOST_FILES = 50_000;
  private final Map<String, Map<ObjectId, FileMode>> versions = new ConcurrentHashMap<>();
  private final Mirror mirror;
  private final RevCommit tip;
  private final Map<String, List<Optional<Commit>>> blamed = new ConcurrentHashMap<>();

  History(Mirror mirror, RevCommit tip) {
    this.mirror = mirror;
    this.tip = tip;
  }

  static Commit describe(RevCommit commit) {
    return new Commit(
        commit.name(),
        commit.getAuthorIdent().getName(),
        commit.getCommitterIdent().getWhenAsInstant(),
        commit.getShortMessage());
  }

  /** The commit that last changed a line, which counts from 1. */
  Optional<Commit> blame(String path, int line) {
    List<Optional<Commit>> lines = blamed.computeIfAbsent(path, this::blame);
    return line < 1 || line > lines.size() ? Optional.empty() : lines.get(line - 1);
  }

  boolean everHeld(String path, byte[] content) {
    try (RevWalk walk = new RevWalk(mirror.repository());
        ObjectInserter ids = new ObjectInserter.Formatter()) {
      ObjectId wanted = ids.idFor(Constants.OBJ_BLOB, content);
      if (!walk.getObjectReader().has(wanted)) {
        return false;
      }
      return versionsOf(path).containsKey(wanted);
    } catch (IOException e) {
      throw mirror.damaged(e);
    }
  }

  /** The latest commit in which the file had this content, or with null was absent. */
  Optional<String> lastWith(String path, byte @Nullable [] content) {
    try (RevWalk walk = new RevWalk(mirror.repository());
        ObjectInserter ids = new ObjectInserter.Formatter()) {
      ObjectId wanted = content == null ? null : ids.idFor(Constants.OBJ_BLOB, content);
      if (wanted != null && !versionsOf(path).containsKey(wanted)) {
        return Optional.empty();
      }
      walk.markStart(walk.parseCommit(tip));
      for (RevCommit commit = walk.next(); commit != null; commit = walk.next()) {
        try (TreeWalk entry = TreeWalk.forPath(walk.getObjectReader(), path, commit.getTree())) {
          if (Objects.equals(entry == null ? null : entry.getObjectId(0), wanted)) {
            return Optional.of(commit.name());
          }
        }
      }
      return Optional.empty();
    } catch (IOException e) {
      throw mirror.damaged(e);
    }
  }

  /** The regular files that any commit had at or under a path, relative to it. */
  Set<String> everUnder(String path) {
    Set<String> files = new TreeSet<>();
    Set<String> seen = new HashSet<>();
    try (TreeWalk walk = new TreeWalk(mirror.repository())) {
      for (Map.Entry<ObjectId, FileMode> version : versionsOf(path).entrySet()) {
        if (!FileMode.TREE.equals(version.getValue())) {
          if (isRegular(version.getValue())) {
            files.add("");
          }
          continue;
        }
        walk.reset(version.getKey());
        while (files.size() < MOST_FILES && seen.size() < MOST_FILES && walk.next()) {
          if (walk.isSubtree() && seen.add(walk.getObjectId(0).name() + walk.getPathString())) {
            walk.enterSubtree();
          } else if (isRegular(walk.getFileMode(0))) {
            files.add(walk.getPathString());
          }
        }
      }
    } catch (IOException e) {
      throw mirror.damaged(e);
    }
    return files;
  }

  /** When the last commit that changed the file was made. */
  Optional<Instant> lastChange(String path) {
    try (RevWalk walk = new RevWalk(mirror.repository())) {
      walk.setTreeFilter(AndTreeFilter.create(PathFilter.create(path), TreeFilter.ANY_DIFF));
      walk.markStart(walk.parseCommit(tip));
      return Optional.ofNullable(walk.next())
          .map(commit -> Instant.ofEpochSecond(commit.getCommitTime()));
    } catch (IOException e) {
      throw mirror.damaged(e);
    }
  }

  private static boolean isRegular(FileMode mode) {
    return FileMode.REGULAR_FILE.equals(mode) || FileMode.EXECUTABLE_FILE.equals(mode);
  }

  /** Each object that a commit had at the path. A folder is walked once for all that lies in it. */
  private Map<ObjectId, FileMode> versionsOf(String path) {
    Map<ObjectId, FileMode> known = versions.get(path);
    if (known != null) {
      return known;
    }
    Map<ObjectId, FileMode> found = new LinkedHashMap<>();
    try (RevWalk walk = new RevWalk(mirror.repository())) {
      if (path.isEmpty()) {
        walk.setRetainBody(false);
        walk.markStart(walk.parseCommit(tip));
        for (RevCommit commit = walk.next(); commit != null; commit = walk.next()) {
          found.put(commit.getTree().copy(), FileMode.TREE);
        }
      } else {
        int name = path.lastIndexOf('/') + 1;
        for (Map.Entry<ObjectId, FileMode> folder :
            versionsOf(path.substring(0, Math.max(0, name - 1))).entrySet()) {
          try (TreeWalk entry =
              FileMode.TREE.equals(folder.getValue())
                  ? TreeWalk.forPath(walk.getObjectReader(), path.substring(name), folder.getKey())
                  : null) {
            if (entry != null) {
              found.put(entry.getObjectId(0), entry.getFileMode(0));
            }
          }
        }
      }
    } catch (IOException e) {
      throw mirror.damaged(e);
    }
    versions.put(path, found);
    return found;
  }

  boolean contains(RevCommit earlier) {
    try (RevWalk walk = new RevWalk(mirror.repository())) {
      return walk.isMergedInto(walk.parseCommit(earlier), walk.parseCommit(tip));
    } catch (IOException e) {
      throw mirror.damaged(e);
    }
  }

  private List<Optional<Commit>> blame(String path) {
    try (BlameGenerator generator = new BlameGenerator(mirror.repository(), path)) {
      // A new indent, or new line ends, change no value.
      BlameResult result =
          generator
              .setTextComparator(RawTextComparator.WS_IGNORE_CHANGE)
              .push(null, tip.copy())
              .computeBlameResult();
      return result == null
          ? List.of()
          : IntStream.range(0, result.getResultContents().size())
              .mapToObj(
                  line -> Optional.ofNullable(result.getSourceCommit(line)).map(History::describe))
              .toList();
    } catch (IOException e) {
      return List.of(); // a shallow history ends early
    }
  }
}
