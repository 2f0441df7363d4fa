package dev.driftline.actual.transport;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.read.EngineReader;
import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.base.ShellText;

/** Reads the host that DOCKER_HOST names in a JVM of its own, and exits without closing it. */
final class Probe {
  private Probe() {}

  public static void main(String[] arguments) {
    try {
      Engine engine = Engines.open(new HostAddress.DockerDefault(), Computer.current());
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
