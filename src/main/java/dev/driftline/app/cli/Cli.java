package dev.driftline.app.cli;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.Invocation;
import dev.driftline.app.cli.options.WindowOpener;
import dev.driftline.app.cli.output.Terminal;
import dev.driftline.app.cli.sync.BackupCommand;
import dev.driftline.app.cli.sync.DownCommand;
import dev.driftline.app.cli.sync.PlanCommand;
import dev.driftline.app.cli.sync.RedeployCommand;
import dev.driftline.app.cli.sync.RestoreCommand;
import dev.driftline.app.cli.sync.RollbackCommand;
import dev.driftline.app.cli.sync.SyncCommand;
import dev.driftline.app.cli.updates.UpdatesCommand;
import dev.driftline.app.cli.updates.UpgradeCommand;
import dev.driftline.app.cli.watch.TimelineCommand;
import dev.driftline.app.cli.watch.WatchCommand;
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
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one command line, and turns any failure into a message and an exit code. */
public record Cli(Computer computer, Terminal terminal, WindowOpener window) {
  static {
    // Or picocli would open every jar in search of Groovy, and load JDBC.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*");
  }

  /** In the order in which the help lists them. */
  private static Map<String, Supplier<Object>> commands() {
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("status", StatusCommand::new);
    commands.put("diff", DiffCommand::new);
    commands.put("plan", PlanCommand::new);
    commands.put("sync", SyncCommand::new);
    commands.put("redeploy", RedeployCommand::new);
    commands.put("down", DownCommand::new);
    commands.put("rollback", RollbackCommand::new);
    commands.put("backup", BackupCommand::new);
    commands.put("backups", BackupsCommand::new);
    commands.put("restore", RestoreCommand::new);
    commands.put("updates", UpdatesCommand::new);
    commands.put("upgrade", UpgradeCommand::new);
    commands.put("history", HistoryCommand::new);
    commands.put("timeline", TimelineCommand::new);
    commands.put("watch", WatchCommand::new);
    commands.put("logs", LogsCommand::new);
    commands.put("usage", UsageCommand::new);
    commands.put("dns", DnsCommand::new);
    commands.put("gpus", GpusCommand::new);
    commands.put("keep", KeepCommand::new);
    commands.put("ignore", IgnoreCommand::new);
    commands.put("hold", HoldCommand::new);
    commands.put("adopt", AdoptCommand::new);
    commands.put("take-over", TakeOverCommand::new);
    commands.put("approve", ApproveCommand::new);
    commands.put("write-env", WriteEnvCommand::new);
    commands.put("snapshot", SnapshotCommand::new);
    commands.put("render", RenderCommand::new);
    commands.put(
        "explain",
        () ->
            new CommandLine(new ExplainCommand())
                .addSubcommand(new ExplainImageCommand())
                .addSubcommand(new ExplainPlacementCommand())
                .addSubcommand(new ExplainSourceCommand()));
    commands.put("completion", CompletionCommand::new);
    return commands;
  }

  public int run(String... arguments) {
    try {
      Log.open(StateFolder.of(computer).path().resolve("logs"));
      // A desktop gives no argument, and the window then need not wait for the parser to load.
      int code =
          arguments.length == 0
              ? new RootCommand(new Invocation(computer, terminal), window).call()
              : parser(arguments).execute(arguments);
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
    Map<String, Supplier<Object>> commands = commands();
    // Each command costs reflection at start-up, so only the help and completion get them all.
    List<String> beforeHelp =
        Arrays.stream(arguments).takeWhile(word -> !word.matches("--help|-V?h.*")).toList();
    List<String> named = beforeHelp.stream().filter(commands::containsKey).toList();
    boolean listsAll =
        named.isEmpty() ? beforeHelp.size() < arguments.length : named.contains("completion");
    if (!listsAll) {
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
                  : (command.getParent() == null ? commands() : command.getSubcommands()).keySet());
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
