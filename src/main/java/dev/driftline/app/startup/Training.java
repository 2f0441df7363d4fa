package dev.driftline.app.startup;

import dev.driftline.actual.transport.AskPass;
import dev.driftline.app.cli.Cli;
import dev.driftline.app.cli.output.Terminal;
import dev.driftline.app.ui.WindowTraining;
import dev.driftline.base.Computer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The run from which the JVM learns what to cache: the usual commands, or the window, on the demo.
 */
public final class Training {
  static final String COMMANDS = "commands";
  static final String WINDOW = "window";

  private static final String WORKSPACE =
      "{version: 1, hosts: {edge: 'unix://"
          + TrainingEngine.SOCKET
          + "'}, stacks: {shop: {path: shop, hosts: [edge]}}}";

  private static final String COMPOSE =
      "services: {web: {image: 'web:${TAG:-1}', environment: {MODE: '${MODE:-safe}'}}}";

  private Training() {}

  public static void main(String[] arguments) throws ClassNotFoundException, IOException {
    Class.forName("dev.driftline.Main"); // or each start would open the jar for this one class
    Computer computer = Computer.current();
    var _ = AskPass.isCalled(computer); // as Main does

    Cli cli = new Cli(computer, Terminal.system(computer), (on, _, _, _) -> WindowTraining.run(on));
    // Each real start checks its cache, so the classes for that belong in it.
    System.setProperty(StaleCache.PROPERTY, System.getProperty("java.class.path"));
    var _ = StaleCache.inUse();

    TrainingEngine.listen();
    cli.run("status");
    // The demo's files lie in the jar, so this adds the code for those of a folder.
    Path folder = Files.createDirectories(Path.of("shop"));
    Files.writeString(folder.resolve("compose.yaml"), COMPOSE);
    Path workspace = Files.writeString(Path.of("shop.yaml"), WORKSPACE);
    cli.run("status", "-w", workspace.toString(), "--format", "json");
    // And that for starting ssh, with a stand-in that fails.
    Path ssh = Files.writeString(Path.of("ssh"), "#!/bin/sh\nexit 255\n");
    ssh.toFile().setExecutable(true);
    Computer overSsh =
        computer
            .with("PATH", Path.of("").toAbsolutePath().toString())
            .with("DOCKER_HOST", "ssh://edge");
    new Cli(overSsh, Terminal.system(computer), (_, _, _, _) -> {}).run("status");
    // The demo has drifted there, so any other exit code means that little was learned.
    boolean worked = cli.run("status", "--demo", "--host", "atlas", "--format", "json") == 1;
    if (arguments[0].equals(WINDOW)) {
      System.setProperty("glass.platform", "Headless");
      System.setProperty("prism.order", "sw");
      worked &= cli.run() == 0;
    } else {
      // No stack whose files differ: that diff uses JGit, whose signed jar each start would verify.
      cli.run("diff", "--demo", "wiki");
      cli.run("plan", "--demo");
    }
    System.exit(worked ? 0 : 1);
  }
}
