package dev.driftline.desired.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import java.nio.file.Files;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.revwalk.RevCommit;

/** Opens the submodules of one repository, each only once a stack reads from it. */
record Submodules(Remote parent, Repositories repositories, int depth) {
  private static final int MAX_DEPTH = 8;

  Tree open(Entry link) {
    try {
      if (depth >= MAX_DEPTH) {
        throw new DriftlineException("it is nested deeper than the limit of " + MAX_DEPTH + ".");
      }
      Config modules = modules(link.tree());
      String name =
          modules.getSubsections("submodule").stream()
              .filter(each -> link.path().equals(modules.getString("submodule", each, "path")))
              .findFirst()
              .orElseThrow(() -> new DriftlineException(".gitmodules does not list it."));
      Optional<Tree> own = inCheckout(name).flatMap(remote -> attempt(remote, link));
      return own.orElseGet(() ->
          tree(declared(Objects.toString(modules.getString("submodule", name, "url"), "")), link));
    } catch (DriftlineException e) {
      throw new DriftlineException(
          "Cannot read the submodule " + link.path() + ": " + e.getMessage(), e);
    }
  }

  private static Config modules(Tree tree) {
    Config modules = new Config();
    Entry file = tree.top().children().get(".gitmodules");
    try {
      modules.fromText(file == null || !file.isFile() ? "" : new String(tree.read(file), UTF_8));
    } catch (ConfigInvalidException e) {
      throw new DriftlineException(".gitmodules is not valid.", e);
    }
    return modules;
  }

  /** A checkout on this computer keeps its submodules inside its own git folder. */
  private Optional<Remote> inCheckout(String name) {
    return parent
        .folder()
        .filter(_ -> name.matches("[\\w@+ -][\\w@+. -]*(/[\\w@+ -][\\w@+. -]*)*"))
        .flatMap(folder ->
            Stream.of(".git/modules", "modules")
                .map(modules -> folder.resolve(modules).resolve(name))
                .filter(module ->
                    Files.isDirectory(module)
                        && (module.startsWith(folder.resolve(".git"))
                            || !Files.exists(folder.resolve(".git"))))
                .findFirst())
        .map(module -> new Remote(module.toString()));
  }

  /**
   * As git does, this refuses a path on this computer, which may be any of the user's repositories.
   */
  private Remote declared(String url) {
    Computer computer = repositories.computer();
    Remote remote =
        Remote.of(parent.resolve(url), parent.folder().orElse(computer.home()), computer)
            .orElseThrow(() ->
                new DriftlineException("its address is not one that Driftline fetches from."));
    if (remote.folder().isPresent()
        && !new UserGit(computer, computer.workingDirectory())
            .setting("protocol.file.allow")
            .orElse("")
            .equals("always")) {
      throw new DriftlineException(
          "it leads outside the repository, to a folder on this computer. To allow that, set git's protocol.file.allow to always.");
    }
    return remote;
  }

  private Optional<Tree> attempt(Remote remote, Entry link) {
    try {
      return Optional.of(tree(remote, link));
    } catch (DriftlineException e) {
      return Optional.empty(); // the checkout is behind
    }
  }

  private Tree tree(Remote remote, Entry link) {
    Mirror mirror = repositories.mirror(remote);
    String id = link.id().name();
    RevCommit commit =
        mirror
            .commit(id)
            .orElseGet(() -> {
              if (repositories.offline()) {
                throw new DriftlineException(
                    "it has not been fetched yet. Run once without --offline.");
              }
              return mirror.fetch(id).commit();
            });
    return new Tree(mirror, commit, repositories, depth + 1);
  }
}
