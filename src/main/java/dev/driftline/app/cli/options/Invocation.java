package dev.driftline.app.cli.options;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.transport.Engines;
import dev.driftline.app.cli.output.Escapes;
import dev.driftline.app.cli.output.Terminal;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.HostAddress;
import dev.driftline.base.Log;
import dev.driftline.desired.workspace.SourceAccess;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import dev.driftline.fleet.scan.Scope;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/**
 * What every command gets: this computer, the streams, and the options that go with any command.
 */
public final class Invocation {
  private static final String NO_WORKSPACE =
      "There is no workspace: write a driftline.yaml in this folder, or name one with -w FILE.";

  private final Computer computer;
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
  public boolean allowCommands;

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

  public Invocation(Computer computer, Terminal terminal) {
    this.computer = computer;
    this.terminal = terminal;
  }

  @Option(
      names = "--debug",
      scope = ScopeType.INHERIT,
      description = "Print requests, programs, timings and stack traces to standard error.")
  void debug(boolean wanted) {
    if (wanted) {
      Log.copyTo(terminal::tell);
    }
  }

  public Computer computer() {
    return computer;
  }

  public Terminal terminal() {
    return terminal;
  }

  /** A path from the command line. */
  public Path path(String written) {
    return computer.resolve(computer.workingDirectory(), written);
  }

  public @Nullable Path namedWorkspace() {
    return workspace == null ? null : path(workspace);
  }

  /** Whether {@code --demo} came before any command. */
  public boolean demo() {
    return demo;
  }

  public Workspace workspace() {
    return find().orElseThrow(() -> new DriftlineException(NO_WORKSPACE));
  }

  /** With the stacks of this name that its hosts reveal. */
  public Workspace workspaceWith(StackArgument stack) {
    Workspace declared = workspace();
    if (declared.discovery().hosts().isEmpty()) {
      return declared;
    }
    try (Fleet fleet = Fleets.live(declared, computer)) {
      return fleet.discover(
          new Scope(Set.of(stack.name()), Set.of(), Set.of()),
          (host, why) -> terminal.tell(Escapes.line("host " + host + ": " + why)));
    }
  }

  public Workspace workspaceOrDefaultEngine() {
    return find()
        .orElseGet(() -> {
          terminal.tell(NO_WORKSPACE + " Showing the projects of Docker's default engine.");
          return Workspace.implicit();
        });
  }

  public Fleet live(Workspace opened) {
    return warnedOf(Fleets.live(opened, computer));
  }

  /** For a command that changes hosts. */
  public Fleet toChange() {
    if (!access().previews().isEmpty()) {
      throw new DriftlineException(
          "--ref only previews, with status, diff or plan. To deploy a ref, set it in the workspace.");
    }
    return live(workspace());
  }

  /** Warns of each unsafe connection, for a command whose results do not. */
  public Fleet warnedOf(Fleet fleet) {
    if (!fleet.recorded()) {
      fleet.workspace().hosts().forEach(this::warnOf);
    }
    return fleet;
  }

  private void warnOf(String host, HostAddress address) {
    try (Engine engine = Engines.open(address, computer)) {
      engine.warnings().forEach(text -> terminal.tell(Escapes.line("host " + host + ": " + text)));
    }
  }

  /** Found without being read, so that no source is fetched. */
  public Path workspaceFile() {
    return locate().orElseThrow(() -> new DriftlineException(NO_WORKSPACE));
  }

  private Optional<Workspace> find() {
    return locate().map(found -> Workspaces.read(found, computer, access()));
  }

  private Optional<Path> locate() {
    if (demo) {
      // Going on would act on real hosts.
      throw new DriftlineException(
          "--demo goes only with the window, status, diff, plan, updates, logs, usage, dns and gpus.");
    }
    Optional<Path> file = Workspaces.locate(computer, namedWorkspace());
    file.filter(found -> workspace == null && !found.equals(path(Workspaces.FILE_NAME)))
        .ifPresent(found -> terminal.tell("Using " + found + ", last opened in the window."));
    return file;
  }

  public boolean offline() {
    return offline;
  }

  public SourceAccess access() {
    Map<String, String> previews = new HashMap<>();
    for (String ref : Objects.requireNonNullElse(refs, List.<String>of())) {
      String[] parts = ref.split("=", 2);
      previews.put(
          parts.length == 2 ? parts[0] : SourceAccess.EVERY_SOURCE, parts[parts.length - 1]);
    }
    return SourceAccess.of(computer, offline).previewing(previews).allowingCommands(allowCommands);
  }
}
