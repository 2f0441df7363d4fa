package dev.driftline.startup;

import dev.driftline.cli.Cli;
import dev.driftline.cli.Terminal;
import dev.driftline.model.Desk;
import dev.driftline.ui.Rehearsal;
import java.util.List;

/** The run from which the JVM learns what to cache. It runs on a {@link PracticeFleet}'s desk. */
public final class Training {
  static final String COMMANDS = "commands";
  static final String WINDOW = "window";

  private Training() {}

  public static void main(String[] arguments) throws ClassNotFoundException {
    WarmUp.start();
    Class.forName("dev.driftline.Main"); // or each start would open the jar for this one class
    Desk desk = Desk.current();
    Cli cli = new Cli(desk, Terminal.system(desk), (on, _, _, access) -> Rehearsal.run(on, access));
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
