package dev.driftline.desired.workspace;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Globs;
import dev.driftline.base.Origin;
import dev.driftline.desired.git.GitSource;
import dev.driftline.desired.git.Remote;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.source.FolderTree;
import dev.driftline.desired.source.GitInclude;
import dev.driftline.desired.source.LocalFolder;
import dev.driftline.desired.source.SourceLocation;
import dev.driftline.desired.source.SourceTree;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One entry under {@code sources}.
 *
 * @param overlay the folder on this computer that mirrors this source's layout
 * @param discovered the folders that its {@code paths} match
 * @param unlisted why a repository's folders could not be matched
 */
record Source(
    String name,
    Path folder,
    @Nullable GitSource git,
    @Nullable Path overlay,
    List<String> hosts,
    List<Path> discovered,
    @Nullable String unlisted,
    Origin origin) {
  private static final List<String> KEYS =
      List.of("path", "git", "ref", "overlay", "paths", "hosts");

  static Source read(
      Setting source,
      Set<String> declaredHosts,
      Path base,
      Computer computer,
      SourceAccess access) {
    Section keys = Section.of(source, KEYS);
    String name = "source " + Setting.quoted(source.key());
    GitSource git = git(source, keys, base, computer, access);
    Path folder =
        git != null
            ? git.root()
            : keys.get("path")
                .orElseThrow(() ->
                    source.fault(name + " needs \"path\": its folder, or \"git\": its repository."))
                .path(base, computer);
    Path overlay = keys.get("overlay").map(path -> path.path(base, computer)).orElse(null);
    List<String> hosts = keys.hosts(declaredHosts);
    List<Setting> patterns = keys.items("paths");
    if (!patterns.isEmpty() && hosts.isEmpty()) {
      throw source.fault(name + " has \"paths\", so it needs \"hosts\": where those stacks run.");
    }
    patterns.forEach(Source::parts);
    try {
      List<Path> discovered =
          patterns.stream()
              .flatMap(pattern ->
                  matches(
                      git == null ? new FolderTree(folder, new FolderFiles()) : git.checkout(),
                      folder,
                      pattern)
                      .stream())
              .distinct()
              .toList();
      return new Source(
          source.key(), folder, git, overlay, hosts, discovered, null, source.origin());
    } catch (DriftlineException e) {
      if (git == null) {
        throw e;
      }
      // A server or a push must not take the whole workspace down. One unknown stack stands for
      // all.
      return new Source(
          source.key(),
          folder,
          git,
          overlay,
          hosts,
          List.of(folder),
          e.getMessage(),
          source.origin());
    }
  }

  SourceLocation location() {
    return git == null ? new LocalFolder(name) : git;
  }

  /** What an approval covers. */
  String identity() {
    return git == null ? folder.toString() : git.remote().address() + " at " + git.ref();
  }

  private static @Nullable GitSource git(
      Setting source, Section keys, Path base, Computer computer, SourceAccess access) {
    Optional<Setting> url = keys.get("git");
    keys.get(url.isEmpty() ? "ref" : "path")
        .ifPresent(misplaced -> {
          throw misplaced.fault(
              url.isEmpty()
                  ? "\"ref\" goes only with \"git\"."
                  : "a source has either \"git\" or \"path\". Give each stack its own \"path\" in the repository.");
        });
    if (url.isEmpty()) {
      return null;
    }
    Remote remote =
        Remote.of(url.get().text(), base, computer)
            .orElseThrow(() -> url.get().mustBe("an ssh or https address, or a path"));
    keys.get("ref")
        .filter(ref -> !GitInclude.isRef(ref.text()))
        .ifPresent(ref -> {
          throw ref.mustBe("the name of a branch, tag or commit");
        });
    return access.git(source.key(), remote, keys.get("ref").map(Setting::text).orElse("HEAD"));
  }

  private static List<String> parts(Setting pattern) {
    String text = pattern.text().replace('\\', '/');
    List<String> parts = List.of(text.split("/", -1));
    if (text.startsWith("/") || text.contains("**") || parts.contains("..")) {
      throw pattern.mustBe("patterns inside the source, with one * for each level, such as edge/*");
    }
    return parts;
  }

  /** No match is an error: stacks that vanished without a word would hide their drift. */
  private static List<Path> matches(SourceTree tree, Path root, Setting pattern) {
    List<Path> found = List.of(root);
    for (String part : parts(pattern)) {
      if (!part.isEmpty() && !part.equals(".")) {
        found =
            found.stream()
                .flatMap(folder -> children(tree, folder, part, pattern).stream())
                .toList();
      }
    }
    if (found.isEmpty()) {
      throw pattern.fault("this pattern matches no folder in " + root + ".");
    }
    return found;
  }

  private static List<Path> children(SourceTree tree, Path folder, String glob, Setting pattern) {
    try {
      return tree.children(folder).stream()
          .filter(child -> Globs.matches(glob, nameOf(child)))
          .filter(child -> glob.startsWith(".") || !nameOf(child).startsWith("."))
          .filter(child -> tree.holds(child) && tree.isDirectory(child))
          .toList();
    } catch (DriftlineException e) {
      throw pattern.fault(e.getMessage());
    }
  }

  static String nameOf(Path folder) {
    return Objects.toString(folder.getFileName(), "");
  }
}
