package dev.driftline.bench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * From the launcher's start until the last known and the fresh verdicts show, beside a bare JavaFX
 * window.
 */
final class WindowLaunch {
  private static final int RUNS = 7;

  private WindowLaunch() {}

  static void run() throws Exception {
    LabFleet lab = LabFleet.deployed();
    Path workspace = lab.workspace();
    try (Display display = new Display()) {
      List<String> java = display.java(workspace);
      String classPath = bareClassPath(lab.folder());
      Path cache = lab.folder().resolve("bare.aot");
      Function<List<String>, List<String>> bare =
          flags ->
              Stream.of(java, flags, List.of("-cp", classPath, BareWindow.class.getName()))
                  .flatMap(List::stream)
                  .toList();
      Path notes = lab.folder().resolve("bare.aotconf");
      List<String> configuration = List.of("-XX:AOTConfiguration=" + notes, "-Xlog:disable");
      time(display, () -> display.start(bare.apply(with(configuration, "-XX:AOTMode=record"))));
      display
          .start(bare.apply(with(configuration, "-XX:AOTMode=create", "-XX:AOTCache=" + cache)))
          .waitFor();
      List<String> cached = bare.apply(List.of("-XX:AOTMode=on", "-XX:AOTCache=" + cache));
      Samples plain = new Samples();
      Samples withCache = new Samples();
      Samples rows = new Samples();
      Samples verdicts = new Samples();
      time(
          display,
          () -> display.launch(workspace),
          Duration.ofSeconds(3)); // leaves its verdicts for the next
      for (int run = 0; run < RUNS; run++) {
        plain.add(time(display, () -> display.start(bare.apply(List.of()))));
        withCache.add(time(display, () -> display.start(cached)));
        launch(display, rows, verdicts);
      }
      System.out.printf("A bare window: %s; with a start-up cache %s%n", plain, withCache);
      System.out.printf(
          "Launch until the last known verdicts show: %s; %.1f times as long%n"
              + "Launch until fresh verdicts show: %s; %.1f times as long%n",
          rows, rows.median() / plain.median(), verdicts, verdicts.median() / plain.median());
    }
  }

  /** As from the desktop: with no argument, on the workspace that was last open. */
  private static void launch(Display display, Samples rows, Samples verdicts) throws Exception {
    long started = System.nanoTime();
    Process window = display.start(List.of(ColdStatus.LAUNCHER.toString()));
    try {
      display.awaitLastKnown(window);
      rows.add(Samples.secondsSince(started));
      display.awaitGreen(window);
      verdicts.add(Samples.secondsSince(started));
    } finally {
      display.end(window);
    }
  }

  private static List<String> with(List<String> flags, String... more) {
    return Stream.concat(flags.stream(), Stream.of(more)).toList();
  }

  private static double time(Display display, Callable<Process> start) throws Exception {
    return time(display, start, Duration.ZERO);
  }

  private static double time(Display display, Callable<Process> start, Duration stay)
      throws Exception {
    long started = System.nanoTime();
    Process program = start.call();
    try {
      display.awaitGreen(program);
      double seconds = Samples.secondsSince(started);
      Thread.sleep(stay);
      return seconds;
    } finally {
      display.end(program);
    }
  }

  /** JavaFX and the one class. A cache can be made only from jars. */
  private static String bareClassPath(Path folder) throws IOException {
    Path jar = folder.resolve("bare.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        InputStream in = BareWindow.class.getResourceAsStream("BareWindow.class")) {
      out.putNextEntry(new JarEntry(BareWindow.class.getName().replace('.', '/') + ".class"));
      in.transferTo(out);
    }
    return Stream.of(System.getProperty("java.class.path").split(":", -1))
        .filter(entry -> Path.of(entry).getFileName().toString().startsWith("javafx-"))
        .collect(Collectors.joining(":", jar + ":", ""));
  }
}
