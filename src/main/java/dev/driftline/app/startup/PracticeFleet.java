package dev.driftline.app.startup;

import dev.driftline.actual.read.RecordedHost;
import dev.driftline.app.demo.DemoFleet;
import dev.driftline.base.Computer;
import dev.driftline.base.process.Temporary;
import dev.driftline.desired.workspace.Workspaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The demo as files on disk and engines on sockets, so that a training reads it as it would a real
 * fleet. It lasts as long as this process, and nothing in it leads to a real host.
 */
final class PracticeFleet {
  /** What Windows needs to start a program. All other variables of the builder stay out. */
  private static final List<String> KEPT = List.of("SystemRoot", "TEMP", "TMP");

  private PracticeFleet() {}

  static Computer open(Computer builder) throws IOException {
    Path folder = Temporary.folder();
    DemoFleet.copyTo(folder, builder);
    Path file = folder.resolve(Workspaces.FILE_NAME);
    String workspace = Files.readString(file);
    for (RecordedHost host : DemoFleet.hosts()) {
      if (host.state() != null) {
        PracticeEngine.serve(host, folder.resolve(host.name()));
        workspace = workspace.replace(host.address(), "unix://" + host.name());
      }
    }
    Files.writeString(file, workspace);
    // Most real files have variables, and the demo has none.
    Files.writeString(
        folder.resolve("stacks/shop/compose.yaml"),
        "x-region: ${REGION:-eu}\n",
        StandardOpenOption.APPEND);

    // The demo's unreachable host keeps its ssh address.
    Files.writeString(folder.resolve("ssh"), "#!/bin/sh\nexit 255\n").toFile().setExecutable(true);
    Map<String, String> environment = new HashMap<>();
    KEPT.forEach(name -> builder.variable(name).ifPresent(value -> environment.put(name, value)));
    for (String name : List.of("PATH", "HOME", "DRIFTLINE_HOME")) {
      environment.put(name, folder.toString());
    }
    environment.put("DOCKER_HOST", "unix://no-engine");
    environment.put("LC_ALL", "C.UTF-8");
    return new Computer(environment, folder, folder);
  }
}
