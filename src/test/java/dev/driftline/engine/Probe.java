package dev.driftline.engine;

import dev.driftline.model.Desk;
import dev.driftline.model.HostAddress;
import dev.driftline.model.ShellText;

/** Reads the host that DOCKER_HOST names in a JVM of its own, and exits without closing it. */
final class Probe {
  private Probe() {}

  public static void main(String[] arguments) {
    try {
      Engine engine = Engines.open(new HostAddress.DockerDefault(), Desk.current());
      System.out.println(
          "read " + new EngineReader(engine).inventory().info().path("Name").asText());
      ProcessHandle.current()
          .children()
          .forEach(child -> System.out.println("child " + child.pid()));
    } catch (EngineException e) {
      System.out.println(e.getMessage());
    }
  }

  static String command(String options) {
    return "%s/bin/java -XX:TieredStopAtLevel=1 %s -cp %s %s"
        .formatted(
            System.getProperty("java.home"),
            options,
            ShellText.word(System.getProperty("java.class.path")),
            Probe.class.getName());
  }
}
