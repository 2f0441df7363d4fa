package dev.driftline.desired.workspace;

import dev.driftline.desired.git.GitSource;
import dev.driftline.desired.source.HostFolder;
import dev.driftline.desired.source.LocalFolder;
import dev.driftline.desired.source.SourceLocation;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a stack's files come from, and the commands that go with them.
 *
 * @param name what an approval covers: a folder, or a repository and its ref
 * @param root the top of the source; for git, {@link GitSource#root}
 * @param overlay a folder on this computer that stands in for what the stack's folder lacks
 * @param beforeSync shell commands
 * @param mountedFiles files and folders, relative to the stack's, whose mounted copies are compared
 * @param allowCommands whether its commands may run without approval
 * @param unlisted why its source's {@code paths} could not be matched, which leaves its folder
 *     unknown
 */
public record StackSource(
    String name,
    Path root,
    SourceLocation location,
    @Nullable Path overlay,
    List<Generator> generate,
    List<String> beforeSync,
    List<String> mountedFiles,
    boolean allowCommands,
    @Nullable String unlisted) {

  /** A plain folder with no commands. {@code root} is the folder itself, or one above it. */
  public static StackSource folder(Path folder, Path root) {
    return new StackSource(
        folder.toString(),
        root,
        LocalFolder.UNNAMED,
        null,
        List.of(),
        List.of(),
        List.of(),
        false,
        null);
  }

  public @Nullable GitSource git() {
    return location instanceof GitSource git ? git : null;
  }

  /** Whether the stack's containers revealed it, and not the workspace. */
  public boolean isDiscovered() {
    return location instanceof HostFolder onHost && onHost.discovered() != null;
  }
}
