package dev.driftline.git;

import dev.driftline.model.Commit;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.eclipse.jgit.blame.BlameGenerator;
import org.eclipse.jgit.blame.BlameResult;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.TreeWalk;

/** What led up to one commit. */
final class History {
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
      walk.setRetainBody(false);
      walk.markStart(walk.parseCommit(tip));
      for (RevCommit commit = walk.next(); commit != null; commit = walk.next()) {
        try (TreeWalk file = TreeWalk.forPath(walk.getObjectReader(), path, commit.getTree())) {
          if (file != null && file.getObjectId(0).equals(wanted)) {
            return true;
          }
        }
      }
      return false;
    } catch (IOException e) {
      throw mirror.damaged(e);
    }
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
