package dev.driftline.app.cli;

import dev.driftline.Main;
import dev.driftline.base.Computer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Driftline as a process of its own, for what only a process has: signals and loaded classes. */
final class ProductProcess {
  private ProductProcess() {}

  static ProcessBuilder of(Computer computer, List<String> javaOptions, String... arguments) {
    List<String> words = new ArrayList<>(javaOptions);
    words.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName()));
    words.addAll(List.of(arguments));
    return computer
        .process(Path.of(System.getProperty("java.home"), "bin", "java"), words)
        .redirectErrorStream(true);
  }
}
