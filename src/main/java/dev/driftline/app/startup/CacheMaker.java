package dev.driftline.app.startup;

import dev.driftline.base.Computer;
import dev.driftline.base.process.Temporary;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Makes the caches for a folder of jars and the JVM that runs this. The commands have one of their
 * own, as a JVM loads all that its cache holds.
 */
public final class CacheMaker {
  private static final int PATIENCE_MINUTES = 3;

  private final Path jars;
  private final Computer computer;
  private final String kind;

  private CacheMaker(Path jars, Computer computer, String kind) {
    this.jars = jars;
    this.computer = computer;
    this.kind = kind;
  }

  /** Takes the folder. Driftline works without a cache, so a failure is only reported. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path jars = Path.of(arguments[0]).toRealPath();
    try (DirectoryStream<Path> old = Files.newDirectoryStream(jars, "*" + StaleCache.EXTENSION)) {
      for (Path cache : old) {
        Files.delete(cache);
      }
    }
    List<Thread> makers = new ArrayList<>();
    for (String kind : List.of(Training.COMMANDS, Training.WINDOW)) {
      makers.add(Thread.ofPlatform().start(() -> makeOrReport(jars, kind)));
    }
    for (Thread maker : makers) {
      maker.join();
    }
  }

  private static void makeOrReport(Path jars, String kind) {
    try {
      new CacheMaker(jars, PracticeFleet.open(Computer.current()), kind).make();
    } catch (IOException | InterruptedException | RuntimeException e) {
      System.err.printf(
          "No start-up cache for the %s, so a start takes longer: %s%n", kind, e.getMessage());
    }
  }

  private void make() throws IOException, InterruptedException {
    Path scratch = Temporary.folder();
    String notes = "-XX:AOTConfiguration=" + scratch.resolve("notes");
    Path made = scratch.resolve("cache");
    java("-XX:AOTMode=record", notes, Training.class.getName(), kind);
    java("-XX:AOTMode=create", notes, "-XX:AOTCache=" + made);
    Path arriving = Files.move(made, jars.resolve("." + kind + StaleCache.EXTENSION));
    arriving.toFile().setWritable(true); // or Windows could not remove it
    Files.move(
        arriving, jars.resolve(kind + "-" + Fingerprint.of(jars.toFile()) + StaleCache.EXTENSION));
  }

  private void java(String... more) throws IOException, InterruptedException {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-XX:VMOptionsFile=" + jars.resolve(kind + ".options"),
                "-Xmx1g",
                // Profiles serve only the compiler that the options turn off.
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-AOTRecordTraining",
                "-Duser.home=" + computer.home(),
                "-cp",
                jars.resolve(StaleCache.JAR).toString()));
    arguments.addAll(List.of(more));
    Path errors = computer.home().resolve("errors");
    Process java =
        computer
            .process(Path.of(System.getProperty("java.home"), "bin", "java"), arguments)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(errors.toFile())
            .start();
    try {
      if (!java.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES) || java.exitValue() != 0) {
        throw new IOException("its training failed.\n" + Files.readString(errors));
      }
    } finally {
      java.destroyForcibly();
    }
  }
}
