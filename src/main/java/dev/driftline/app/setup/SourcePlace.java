package dev.driftline.app.setup;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.desired.git.GitSource;
import dev.driftline.desired.git.Remote;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.source.FolderTree;
import dev.driftline.desired.source.SourceTree;
import dev.driftline.desired.workspace.SourceAccess;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where a source is, as the operator gave it. */
public sealed interface SourcePlace {
  /**
   * Fetches it if it is a repository. Throws a {@link DriftlineException} that says what failed.
   */
  Opened open(String name, Computer computer);

  /** Its keys in the workspace file. */
  ObjectNode keys();

  String display();

  record Opened(SourceTree tree, Path root) {}

  record Folder(String path) implements SourcePlace {
    @Override
    public Opened open(String name, Computer computer) {
      Path root = computer.resolve(computer.workingDirectory(), path);
      if (!Files.isDirectory(root)) {
        throw new DriftlineException("There is no folder " + root + ".");
      }
      return new Opened(new FolderTree(root, new FolderFiles()), root);
    }

    @Override
    public ObjectNode keys() {
      return Json.object().put("path", path);
    }

    @Override
    public String display() {
      return path;
    }
  }

  /** An empty {@code ref} is the repository's default branch. */
  record Repository(String url, String ref) implements SourcePlace {
    @Override
    public Opened open(String name, Computer computer) {
      Remote remote =
          Remote.of(url, computer.workingDirectory(), computer)
              .orElseThrow(() ->
                  new DriftlineException(
                      "A repository's address is an ssh or https address, or a path."));
      GitSource source =
          new GitSource(
              name,
              remote,
              ref.isEmpty() ? "HEAD" : ref,
              false,
              SourceAccess.of(computer, false).repositories());
      return new Opened(source.checkout(), source.root());
    }

    @Override
    public ObjectNode keys() {
      // Forges also take a token in the user's place.
      if (url.matches("\\w+://[^/]*:[^/]*@.*|https?://(glpat-[^/]+|\\w{32,})@.*")) {
        throw new DriftlineException(
            "This address holds a password or a token, and a workspace must hold no secret. Use a credential helper or an ssh key.");
      }
      ObjectNode keys = Json.object().put("git", url);
      return ref.isEmpty() ? keys : keys.put("ref", ref);
    }

    @Override
    public String display() {
      return new Remote(url).address() + (ref.isEmpty() ? "" : " at " + ref);
    }
  }
}
