package dev.driftline.bench;

import dev.driftline.lab.Lab;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** An X server of the benchmark's own, on which it starts programs and watches their pixels. */
final class Display implements AutoCloseable {
  private static final int WIDTH = 1600;
  private static final int HEIGHT = 1000;

  private final Path folder = Files.createTempDirectory(Lab.get().folder(), "display");
  private final Process server =
      new ProcessBuilder(
              "Xvfb",
              "-displayfd",
              "1",
              "-screen",
              "0",
              WIDTH + "x" + HEIGHT + "x24",
              "-fbdir",
              folder.toString(),
              "-nolisten",
              "tcp",
              "-noreset")
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start();
  private final String name = ":" + server.inputReader().readLine();
  private final MappedByteBuffer screen;

  Display() throws IOException {
    try (FileChannel file = FileChannel.open(folder.resolve("Xvfb_screen0"))) {
      long pixels = 4L * WIDTH * HEIGHT; // they follow the file's header
      screen = file.map(FileChannel.MapMode.READ_ONLY, file.size() - pixels, pixels);
      screen.order(ByteOrder.nativeOrder());
    }
  }

  Process start(List<String> command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    builder.environment().put("DISPLAY", name);
    builder.environment().put("DRIFTLINE_HOME", folder.resolve("state").toString());
    return builder.start();
  }

  Process launch(Path workspace) throws IOException {
    return start(List.of(ColdStatus.LAUNCHER.toString(), "-w", workspace.toString()));
  }

  /**
   * Runs a class of the benchmark to its end, in a JVM like the launcher's with a heap of 512 MB.
   */
  void run(Class<?> main, Path workspace, String... more) throws Exception {
    List<String> command = java(workspace);
    command.addAll(
        List.of(
            "-Xmx512m",
            "-XX:+ExitOnOutOfMemoryError",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName()));
    command.add(workspace.toString());
    command.addAll(List.of(more));
    if (start(command).waitFor() != 0) {
      throw new IllegalStateException(main.getSimpleName() + " failed.");
    }
  }

  /** The JVM and flags with which the launcher opens the window, less its start-up cache. */
  List<String> java(Path workspace) throws Exception {
    Process window = launch(workspace);
    try {
      while (!window.info().command().orElseThrow().endsWith("/java")) {
        Thread.sleep(5);
      }
      Thread.sleep(50); // its arguments show a moment after its name
      List<String> command = new ArrayList<>(List.of(window.info().command().orElseThrow()));
      Stream.of(window.info().arguments().orElseThrow())
          .takeWhile(flag -> !List.of("-jar", "-cp").contains(flag))
          .filter(flag -> !flag.startsWith("-XX:AOT") && !flag.startsWith("-Ddriftline.cache"))
          .forEach(command::add);
      return command;
    } finally {
      end(window);
    }
  }

  /** Waits until the screen has some green: the colour of "In sync". */
  void awaitGreen(Process program) throws InterruptedException {
    await(() -> hasGreen(70, 50), program::isAlive);
  }

  /** Waits for the verdicts of the last run, whose green is faded. */
  void awaitLastKnown(Process program) throws InterruptedException {
    await(() -> hasGreen(25, 15), program::isAlive);
  }

  void end(Process program) throws InterruptedException {
    program.destroy();
    program.waitFor();
    await(() -> !hasGreen(25, 15), () -> true);
  }

  @Override
  public void close() {
    server.destroy();
  }

  private static void await(BooleanSupplier seen, BooleanSupplier possible)
      throws InterruptedException {
    long deadline = System.nanoTime() + Duration.ofMinutes(2).toNanos();
    while (!seen.getAsBoolean()) {
      if (!possible.getAsBoolean() || System.nanoTime() > deadline) {
        throw new IllegalStateException("The screen did not change as expected.");
      }
      Thread.sleep(5);
    }
  }

  /**
   * Looks at a strip across the middle of the tree's first rows, in its Drift and Health columns.
   */
  private boolean hasGreen(int overRed, int overBlue) {
    for (int y = 200; y < 260; y += 2) {
      for (int x = 800; x < 1080; x++) {
        int pixel = screen.getInt(4 * (y * WIDTH + x));
        int green = (pixel >> 8) & 0xff;
        if (green > ((pixel >> 16) & 0xff) + overRed && green > (pixel & 0xff) + overBlue) {
          return true;
        }
      }
    }
    return false;
  }
}
