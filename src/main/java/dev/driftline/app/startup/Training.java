package dev.driftline.app.startup;

import dev.driftline.app.cli.Cli;
import dev.driftline.app.cli.output.Terminal;
import dev.driftline.app.ui.Rehearsal;
import dev.driftline.base.Computer;
import java.util.List;

/**
 * The run from which the JVM learns what to cache. It runs on a {@link PracticeFleet}'s computer.
 */
public final class Training {
  static final String COMMANDS = "commands";
  static final String WINDOW = "window";

  private Training() {}

  public static void main(String[] arguments) throws ClassNotFoundException {
    WarmUp.start();
    Class.forName("dev.driftline.Main"); // or each start would open the jar for this one class
    Computer computer = Computer.current();
    Cli cli =
        new Cli(
            computer, Terminal.system(computer), (on, _, _, access) -> Rehearsal.run(on, access));
    // A launcher's first step. With a cache named, it goes all the way.
    System.setProperty(StaleCache.PROPERTY, System.getProperty("java.class.path"));
    var _ = StaleCache.inUse();

    // The demo has drifted there, so any other exit code means that little was learned.
    boolean worked = cli.run("status", "--host", "atlas", "--format", "json") == 1;
    if (arguments[0].equals(WINDOW)) {
      System.setProperty("glass.platform", "Headless");
      System.setProperty("prism.order", "sw");
      worked &= cli.run() == 0;
    } else {
      // No file's diff: JGit's jar is signed, and a cache that refers to it checks that at each
      // start.
      cli.run("diff", "wiki");
      for (String command : List.of("status", "plan")) {
        cli.run(command);
        cli.run(command, "--format", "json");
      }
      cli.run("render", "shop");
    }
    System.exit(worked ? 0 : 1);
  }
}
