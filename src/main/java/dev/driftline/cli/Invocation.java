package dev.driftline.cli;

import dev.driftline.engine.Engine;
import dev.driftline.engine.Engines;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import dev.driftline.model.Desk;
import dev.driftline.model.DriftlineException;
import dev.driftline.model.HostAddress;
import dev.driftline.workspace.SourceAccess;
import dev.driftline.workspace.Workspace;
import dev.driftline.workspace.Workspaces;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** What every command gets: the desk, the streams, and the options that go with any command. */
final class Invocation {
  private static final String NO_WORKSPACE =
      "There is no workspace: write a driftline.yaml in this folder, or name one with -w FILE.";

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
      names = "--offline",
      scope = ScopeType.INHERIT,
      description = "Do not fetch: use each git source as it was last fetched.")
  private boolean offline;

  @Option(
      names = "--ref",
      paramLabel = "[SOURCE=]REF",
      scope = ScopeType.INHERIT,
      description = "Preview this branch, tag or commit in place of a git source's own.")
  private @Nullable List<String> refs;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--demo", description = "Open the window on a recorded fleet.")
  private boolean demo;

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

  /** Whether {@code --demo} came before any command. */
  boolean demo() {
    return demo;
  }

  Workspace workspace() {
    return find().orElseThrow(() -> new DriftlineException(NO_WORKSPACE));
  }

  Workspace workspaceOrDefaultEngine() {
    return find()
        .orElseGet(() -> {
          terminal.tell(NO_WORKSPACE + " Showing only what Docker's default engine runs.");
          return Workspace.implicit();
        });
  }

  Fleet live(Workspace opened) {
    return warnedOf(Fleets.live(opened, desk));
  }

  /** Says what is unsafe about the way to a host, for a command whose results do not. */
  Fleet warnedOf(Fleet fleet) {
    if (!fleet.recorded()) {
      fleet.workspace().hosts().forEach(this::warnOf);
    }
    return fleet;
  }

  private void warnOf(String host, HostAddress address) {
    try (Engine engine = Engines.open(address, desk)) {
      engine.warnings().forEach(text -> terminal.tell(Escapes.line("host " + host + ": " + text)));
    }
  }

  /** Found without being read, so that no source is fetched. */
  Path workspaceFile() {
    return locate().orElseThrow(() -> new DriftlineException(NO_WORKSPACE));
  }

  private Optional<Workspace> find() {
    return locate().map(found -> Workspaces.read(found, desk, access()));
  }

  private Optional<Path> locate() {
    if (demo) {
      // Going on would act on real hosts.
      throw new DriftlineException(
          "--demo goes only with the window, status, diff, plan, dns and gpus.");
    }
    Optional<Path> file = Workspaces.locate(desk, namedWorkspace());
    file.filter(found -> workspace == null && !found.equals(path(Workspaces.FILE_NAME)))
        .ifPresent(found -> terminal.tell("Using " + found + ", last opened in the window."));
    return file;
  }

  SourceAccess access() {
    Map<String, String> previews = new HashMap<>();
    for (String ref : Objects.requireNonNullElse(refs, List.<String>of())) {
      String[] parts = ref.split("=", 2);
      previews.put(
          parts.length == 2 ? parts[0] : SourceAccess.EVERY_SOURCE, parts[parts.length - 1]);
    }
    return SourceAccess.of(desk, offline).previewing(previews).allowingCommands(allowCommands);
  }
}
