package dev.driftline.app.cli;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.Invocation;
import dev.driftline.app.cli.options.WindowOpener;
import dev.driftline.app.cli.output.Terminal;
import dev.driftline.app.cli.sync.DownCommand;
import dev.driftline.app.cli.sync.PlanCommand;
import dev.driftline.app.cli.sync.RedeployCommand;
import dev.driftline.app.cli.sync.RollbackCommand;
import dev.driftline.app.cli.sync.SyncCommand;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Faults;
import dev.driftline.base.Log;
import dev.driftline.base.Suggestions;
import dev.driftline.desired.workspace.StateFolder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one command line, and turns any failure into a message and an exit code. */
public final class Cli {
  static {
    // Or picocli would open every jar in search of Groovy, and load JDBC.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*");
  }

  private final Computer computer;
  private final Terminal terminal;
  private final WindowOpener window;

  public Cli(Computer computer, Terminal terminal, WindowOpener window) {
    this.computer = computer;
    this.terminal = terminal;
    this.window = window;
  }

  /** In the order in which the help lists them. */
  private static Map<String, Supplier<Object>> commands(Invocation invocation) {
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("status", () -> new StatusCommand(invocation));
    commands.put("diff", () -> new DiffCommand(invocation));
    commands.put("plan", () -> new PlanCommand(invocation));
    commands.put("sync", () -> new SyncCommand(invocation));
    commands.put("redeploy", () -> new RedeployCommand(invocation));
    commands.put("down", () -> new DownCommand(invocation));
    commands.put("rollback", () -> new RollbackCommand(invocation));
    commands.put("history", () -> new HistoryCommand(invocation));
    commands.put("dns", () -> new DnsCommand(invocation));
    commands.put("gpus", () -> new GpusCommand(invocation));
    commands.put("keep", () -> new KeepCommand(invocation));
    commands.put("ignore", () -> new IgnoreCommand(invocation));
    commands.put("hold", () -> new HoldCommand(invocation));
    commands.put("adopt", () -> new AdoptCommand(invocation));
    commands.put("take-over", () -> new TakeOverCommand(invocation));
    commands.put("approve", () -> new ApproveCommand(invocation));
    commands.put("write-env", () -> new WriteEnvCommand(invocation));
    commands.put("snapshot", () -> new SnapshotCommand(invocation));
    commands.put("render", () -> new RenderCommand(invocation));
    commands.put(
        "explain",
        () ->
            new CommandLine(new ExplainCommand())
                .addSubcommand(new ExplainImageCommand(invocation))
                .addSubcommand(new ExplainPlacementCommand(invocation))
                .addSubcommand(new ExplainSourceCommand(invocation)));
    commands.put(
        "completion", () -> new CompletionCommand(invocation, () -> everyCommand(invocation)));
    return commands;
  }

  private static CommandSpec everyCommand(Invocation given) {
    Invocation invocation = new Invocation(given.computer(), given.terminal());
    CommandLine root = new CommandLine(new RootCommand(invocation, (_, _, _, _) -> {}));
    commands(invocation).forEach((name, command) -> root.addSubcommand(name, command.get()));
    return root.getCommandSpec();
  }

  public int run(String... arguments) {
    try {
      Log.open(StateFolder.of(computer).path().resolve("logs"));
      int code = parser(arguments).execute(arguments);
      if (terminal.failed()) {
        throw new DriftlineException("The output could not be written in full.");
      }
      return code;
    } catch (RuntimeException | VirtualMachineError | LinkageError e) {
      return failed(e); // the JVM's own exit code, 1, would read as drift
    } finally {
      Log.close();
    }
  }

  CommandLine parser(String[] arguments) {
    Invocation invocation = new Invocation(computer, terminal);
    CommandLine root = new CommandLine(new RootCommand(invocation, window));
    Map<String, Supplier<Object>> commands = commands(invocation);
    // Each command costs reflection at start-up, so only the help and errors get them all.
    List<String> named =
        Arrays.stream(arguments)
            .takeWhile(word -> !word.equals("--help") && !word.equals("-h"))
            .filter(commands::containsKey)
            .toList();
    if (!named.isEmpty()) {
      commands.keySet().retainAll(named);
    }
    commands.forEach((name, command) -> root.addSubcommand(name, command.get()));
    return root.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(26)
        .setOut(terminal.helpWriter())
        .setColorScheme(CommandLine.Help.defaultColorScheme(terminal.colour() ? Ansi.ON : Ansi.OFF))
        .setParameterExceptionHandler((e, given) -> misused(e))
        .setExecutionExceptionHandler((e, command, parsed) -> failed(e));
  }

  private int misused(ParameterException e) {
    CommandLine command = e.getCommandLine();
    String hint = "";
    if (e instanceof UnmatchedArgumentException unmatched && !unmatched.getUnmatched().isEmpty()) {
      hint =
          Suggestions.didYouMean(
              unmatched.getUnmatched().getFirst(),
              unmatched.isUnknownOption()
                  ? command.getCommandSpec().optionsMap().keySet()
                  : command.getSubcommands().keySet());
    }
    terminal.tell("driftline: " + e.getMessage() + "." + hint);
    terminal.tell("Run '" + command.getCommandSpec().qualifiedName() + " --help' for usage.");
    return ExitCode.UNKNOWN;
  }

  private int failed(Throwable e) {
    terminal.tell("driftline: " + Faults.describe(e));
    return ExitCode.UNKNOWN;
  }
}
