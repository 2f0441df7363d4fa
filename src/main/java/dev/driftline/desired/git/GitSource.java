package dev.driftline.desired.git;

import dev.driftline.base.Slashes;
import dev.driftline.desired.source.FolderTree;
import dev.driftline.desired.source.HostTree;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.source.SourceLocation;
import dev.driftline.desired.source.SourceTree;
import java.nio.file.Path;

/**
 * One ref of one repository, as a workspace declares it.
 *
 * @param preview whether {@code ref} stands in for the workspace's own
 */
public record GitSource(
    String name, Remote remote, String ref, boolean preview, Repositories repositories)
    implements SourceLocation {
  /** Empty until {@link #checkout} takes its place. */
  @Override
  public SourceTree tree(Path root, SourceFiles disk, HostTree host) {
    return new FolderTree(root, disk);
  }

  @Override
  public String title() {
    return "git:" + name;
  }

  @Override
  public String describe(Path folder) {
    return (title() + "/" + Slashes.relative(root(), folder)).replaceFirst("/$", "");
  }

  /** Stands for the top of the repository in every path. Nothing lies there on this computer. */
  public Path root() {
    return Path.of("/").toAbsolutePath().resolve(name.replaceAll("[^A-Za-z0-9_.-]", "_") + ".git");
  }

  /** Starts the fetch that {@link #checkout} waits for. */
  public void prefetch() {
    repositories.start(this);
  }

  /** After a failed fetch, the last good commit. Without one, throws the cause. */
  public Checkout checkout() {
    return repositories.await(this);
  }
}
