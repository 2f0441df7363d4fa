package dev.driftline.cli;

import dev.driftline.model.Desk;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** What every command gets: the desk, the streams, and the options that go with any command. */
final class Invocation {
  private final Desk desk;
  private final Terminal terminal;

  @Option(
      names = {"-w", "--workspace"},
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "Default: ./driftline.yaml, else the one last opened in the window.")
  private @Nullable String workspace;

  @Option(
      names = "--allow-commands",
      scope = ScopeType.INHERIT,
      description = "Let the workspace's own commands run, this once, without approval.")
  boolean allowCommands;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  Invocation(Desk desk, Terminal terminal) {
    this.desk = desk;
    this.terminal = terminal;
  }

  Desk desk() {
    return desk;
  }

  Terminal terminal() {
    return terminal;
  }

  /** A path from the command line. */
  Path path(String written) {
    return desk.resolve(desk.workingDirectory(), written);
  }

  @Nullable Path namedWorkspace() {
    return workspace == null ? null : path(workspace);
  }
}
