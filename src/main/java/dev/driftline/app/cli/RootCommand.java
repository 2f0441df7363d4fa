package dev.driftline.app.cli;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.Invocation;
import dev.driftline.app.cli.options.WindowOpener;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code driftline} by itself, which opens the window. */
@Command(
    name = "driftline",
    synopsisSubcommandLabel = "[COMMAND]",
    description = {
      "Shows what your compose files ask for beside what your Docker hosts run, and syncs the two.",
      "With no command, opens the window."
    },
    footer = {
      "%nExamples:",
      "  driftline --demo          Look around a recorded fleet",
      "  driftline status          What has drifted, on every host?",
      "  driftline diff shop       Desired beside actual, field by field",
      "  driftline sync shop       Read the plan, confirm, and watch it run",
      "%nRun 'driftline COMMAND --help' for a command's options and exit codes."
    })
final class RootCommand implements Callable<Integer> {
  @Mixin(name = "invocation")
  private final Invocation invocation;

  private final WindowOpener window;

  @Option(
      names = {"-V", "--version"},
      description = "Show the version.")
  private boolean version;

  RootCommand(Invocation invocation, WindowOpener window) {
    this.invocation = invocation;
    this.window = window;
  }

  @Override
  public Integer call() {
    if (version) {
      String release = RootCommand.class.getPackage().getImplementationVersion();
      invocation
          .terminal()
          .document("driftline " + Objects.toString(release, "(development build)"));
    } else if (hasDisplay(invocation.computer())) {
      window.open(
          invocation.computer(),
          invocation.namedWorkspace(),
          invocation.demo(),
          invocation.access());
    } else {
      throw new DriftlineException(
          "The window needs a display, and DISPLAY is not set. The commands need none:"
              + " try 'driftline status', or 'driftline --help'.");
    }
    return ExitCode.OK;
  }

  private static boolean hasDisplay(Computer computer) {
    return Computer.isWindows()
        || System.getProperty("os.name").startsWith("Mac")
        || "Headless".equals(System.getProperty("glass.platform"))
        || computer.variable("DISPLAY").isPresent();
  }
}
