package dev.driftline.app.startup;

import dev.driftline.base.Computer;
import dev.driftline.base.process.ProgramException;
import dev.driftline.base.process.ProgramRun;
import dev.driftline.base.process.Temporary;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Makes the JVM's start-up caches for a folder of jars. The commands have one of their own, as a
 * JVM loads all that its cache holds.
 */
public final class CacheMaker {
  private static final Duration LIMIT = Duration.ofMinutes(3);

  /**
   * What Windows needs to start a program. No other variable is passed on, so none leads to a host.
   */
  private static final List<String> KEPT = List.of("SystemRoot", "TEMP", "TMP");

  private CacheMaker() {}

  /** Takes the folder. Driftline works without a cache, so a failure is only reported. */
  public static void main(String[] arguments) throws IOException {
    Path jars = Path.of(arguments[0]).toRealPath();
    try (DirectoryStream<Path> old = Files.newDirectoryStream(jars, "*" + StaleCache.EXTENSION)) {
      for (Path cache : old) {
        Files.delete(cache);
      }
    }
    Stream.of(Training.COMMANDS, Training.WINDOW)
        .parallel()
        .forEach(kind -> {
          try {
            make(jars, kind);
          } catch (IOException | ProgramException e) {
            System.err.printf(
                "No start-up cache for the %s, so a start takes longer: %s%n",
                kind, e.getMessage());
          }
        });
  }

  private static void make(Path jars, String kind) throws IOException {
    Path scratch = Temporary.folder();
    String notes = "-XX:AOTConfiguration=" + scratch.resolve("notes");
    Path made = scratch.resolve("cache");
    java(jars, kind, scratch, "-XX:AOTMode=record", notes, Training.class.getName(), kind);
    java(jars, kind, scratch, "-XX:AOTMode=create", notes, "-XX:AOTCache=" + made);
    Path arriving = Files.move(made, jars.resolve("." + kind + StaleCache.EXTENSION));
    arriving.toFile().setWritable(true); // or Windows could not remove it
    Files.move(
        arriving,
        jars.resolve(kind + "-" + StaleCache.fingerprint(jars.toFile()) + StaleCache.EXTENSION));
  }

  private static void java(Path jars, String kind, Path home, String... more) throws IOException {
    Map<String, String> environment =
        new HashMap<>(
            Map.of(
                "HOME",
                home.toString(),
                "DOCKER_HOST",
                "unix://" + TrainingEngine.SOCKET,
                "LC_ALL",
                "C.UTF-8"));
    KEPT.forEach(
        name -> Computer.current().variable(name).ifPresent(value -> environment.put(name, value)));
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-XX:VMOptionsFile=" + jars.resolve(kind + ".options"),
                "-Xmx1g",
                // Profiles serve only the compiler that the options turn off.
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-AOTRecordTraining",
                "-Duser.home=" + home,
                "-cp",
                jars.resolve(StaleCache.JAR).toString()));
    arguments.addAll(List.of(more));
    ProgramRun java =
        new ProgramRun(
            new Computer(environment, home, home)
                .process(Path.of(System.getProperty("java.home"), "bin", "java"), arguments),
            LIMIT);
    if (java.capture().exitCode() != 0) {
      throw new IOException("its training failed.\n" + java.lastLines(50));
    }
  }
}
