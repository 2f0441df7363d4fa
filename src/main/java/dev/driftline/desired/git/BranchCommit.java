package dev.driftline.desired.git;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.ShellText;
import dev.driftline.base.Slashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;

/**
 * A commit on top of a source's, made in its mirror. The repository itself changes only with {@link
 * #push}.
 */
public final class BranchCommit {
  private final GitSource source;
  private final Mirror mirror;
  private final String branch;
  private final ObjectId id;

  private BranchCommit(GitSource source, Mirror mirror, String branch, ObjectId id) {
    this.source = source;
    this.mirror = mirror;
    this.branch = branch;
    this.id = id;
  }

  /**
   * {@code files} are by their paths in the source. The author is the one that the user's git
   * names.
   */
  public static BranchCommit make(
      Checkout base, Map<Path, byte[]> files, String branch, String message) {
    if (!Repository.isValidRefName(Constants.R_HEADS + branch) || branch.startsWith("-")) {
      throw new DriftlineException("That is not a valid name for a branch.");
    }
    GitSource source = base.source();
    Mirror mirror = source.repositories().mirror(source.remote());
    try (ObjectInserter objects = mirror.repository().newObjectInserter();
        ObjectReader reader = objects.newReader()) {
      RevCommit parent = mirror.commit(base.commit().id()).orElseThrow();
      DirCache index = DirCache.read(reader, parent.getTree());
      for (Map.Entry<Path, byte[]> file : files.entrySet()) {
        String path = Slashes.relative(source.root(), file.getKey());
        DirCacheEntry entry = index.getEntry(path);
        if (entry == null || (entry.getRawMode() & FileMode.TYPE_MASK) != FileMode.TYPE_FILE) {
          throw new DriftlineException(
              path + " lies behind a link or in a submodule. Change it there.");
        }
        entry.setObjectId(objects.insert(Constants.OBJ_BLOB, file.getValue()));
      }
      PersonIdent author = author(source.repositories().computer());
      CommitBuilder commit = new CommitBuilder();
      commit.setTreeId(index.writeTree(objects));
      commit.setParentId(parent);
      commit.setAuthor(author);
      commit.setCommitter(author);
      commit.setMessage(message + "\n");
      BranchCommit made = new BranchCommit(source, mirror, branch, objects.insert(commit));
      objects.flush();
      RefUpdate ref = mirror.repository().updateRef(made.ref());
      ref.setNewObjectId(made.id);
      RefUpdate.Result result = ref.forceUpdate();
      if (result != RefUpdate.Result.NEW && result != RefUpdate.Result.NO_CHANGE) {
        throw new IOException("the ref was not written: " + result);
      }
      return made;
    } catch (IOException e) {
      throw mirror.damaged(e);
    }
  }

  public String id() {
    return id.name();
  }

  /** The command that brings the branch into a checkout. */
  public String fetchCommand() {
    try {
      return "git fetch "
          + ShellText.word(mirror.repository().getDirectory().toString())
          + " "
          + ShellText.word(ref() + ":" + Constants.R_HEADS + branch);
    } catch (IOException e) {
      throw mirror.damaged(e);
    }
  }

  /** Never by force: a branch that exists must be at the source's commit, or behind it. */
  public void push() {
    try {
      if (isCheckedOut()) {
        throw new DriftlineException(
            "that branch is checked out there, and its files would not follow.");
      }
      Computer computer = source.repositories().computer();
      new Transfer(
              mirror.repository(),
              source.remote(),
              computer,
              mirror.repository().getDirectory().toPath().resolve(".."))
          .push(ref(), Constants.R_HEADS + branch);
    } catch (IOException e) {
      throw mirror.damaged(e);
    } catch (DriftlineException e) {
      throw new DriftlineException(
          "Cannot push " + branch + " to " + source.remote() + ": " + e.getMessage(), e);
    }
  }

  /** Outside {@code refs/heads}, which each fetch prunes. */
  private String ref() {
    return "refs/driftline/" + id.name();
  }

  private boolean isCheckedOut() throws IOException {
    Optional<Path> folder =
        source.remote().folder().filter(top -> Files.exists(top.resolve(".git")));
    if (folder.isEmpty()) {
      return false;
    }
    try (Repository repository =
        new FileRepositoryBuilder().setWorkTree(folder.get().toFile()).build()) {
      return branch.equals(repository.getBranch());
    }
  }

  private static PersonIdent author(Computer computer) {
    UserGit git = new UserGit(computer, computer.workingDirectory());
    return new PersonIdent(
        git.setting("user.name").orElseGet(computer::user),
        git.setting("user.email").orElseGet(() -> computer.user() + "@" + Computer.machine()));
  }
}
