package dev.driftline.desired.git;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;

/** One commit's files, read from the mirror as they are asked for. */
final class Tree {
  private static final int MAX_MEBIBYTES = 16;

  /** No checkout may hold these: they would leave it, or pass for a repository's settings. */
  private static final Pattern UNSAFE_NAME =
      Pattern.compile(
          "(?is)|\\.\\.?|\\.git[. ]*|git~1|.*/.*"
              + (Computer.isWindows() ? "|.*[\\\\:*?\"<>|].*" : ""));

  private final Mirror mirror;
  private final RevCommit commit;
  private final Submodules submodules;
  private final History history;
  private final Map<String, Map<String, Entry>> folders = new ConcurrentHashMap<>();

  /** {@code depth} counts the repositories that hold this one as a submodule. */
  Tree(Mirror mirror, RevCommit commit, Repositories repositories, int depth) {
    this.mirror = mirror;
    this.commit = commit;
    this.submodules = new Submodules(mirror.remote(), repositories, depth);
    this.history = new History(mirror, commit);
  }

  Entry top() {
    return new Entry(this, "", FileMode.TREE, commit.getTree());
  }

  History history() {
    return history;
  }

  Map<String, Entry> children(Entry folder) {
    Map<String, Entry> known = folders.get(folder.path());
    if (known == null) {
      known =
          FileMode.GITLINK.equals(folder.mode().getBits())
              ? submodules.open(folder).top().children()
              : list(folder);
      folders.put(folder.path(), known);
    }
    return known;
  }

  byte[] read(Entry file) {
    try {
      ObjectLoader content = open(file);
      if (content.getSize() > MAX_MEBIBYTES << 20) {
        throw new DriftlineException(
            file.path() + " is larger than the limit of " + MAX_MEBIBYTES + " MiB.");
      }
      return content.getBytes(MAX_MEBIBYTES << 20);
    } catch (IOException e) {
      throw mirror.damaged(e);
    }
  }

  ObjectLoader open(Entry file) {
    try {
      return mirror.repository().open(file.id());
    } catch (IOException e) {
      throw mirror.damaged(e);
    }
  }

  private Map<String, Entry> list(Entry folder) {
    Map<String, Entry> children = new TreeMap<>();
    try (ObjectReader reader = mirror.repository().newObjectReader()) {
      for (CanonicalTreeParser item = new CanonicalTreeParser(null, reader, folder.id());
          !item.eof();
          item.next(1)) {
        String name = item.getEntryPathString();
        if (!UNSAFE_NAME.matcher(name).matches()) {
          String path = folder.path().isEmpty() ? name : folder.path() + "/" + name;
          children.put(
              name, new Entry(this, path, item.getEntryFileMode(), item.getEntryObjectId()));
        }
      }
    } catch (IOException e) {
      throw mirror.damaged(e);
    }
    return children;
  }
}
