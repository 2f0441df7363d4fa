package dev.driftline.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTest {
  @TempDir Path home;
  private final List<String> lines = new CopyOnWriteArrayList<>();

  @AfterEach
  void close() {
    Log.close();
  }

  @Test
  void keepsNamesAndNumbersButOnlyTheTypeOfAnythingElse() {
    Log.copyTo(lines::add);
    Log.debug(
        "{} {} {} {} {}",
        new StackId("shop\nforged", "edge"),
        3,
        Shown.of("hunter2"),
        Json.object().put("a", "hunter2"),
        new IOException("hunter2", new NumberFormatException("hunter2")));
    assertThat(lines)
        .anySatisfy(line ->
            assertThat(line)
                .contains(
                    "shop?forged on edge 3 Shown ObjectNode java.io.IOException",
                    "caused by java.lang.NumberFormatException")
                .doesNotContain("hunter2"));
  }

  @Test
  void aCommandWritesNoFileUnlessSomethingUnexpectedHappens() {
    Log.open(home.resolve("logs"));
    Log.copyTo(lines::add);
    assertThat(Faults.describe(new DriftlineException("No such stack.")))
        .isEqualTo("No such stack.");
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void rotatesBetweenTwoFiles() throws IOException {
    Path folder = home.resolve("100%g logs");
    Log.open(folder);
    Log.recordEverything();
    for (int line = 0; line < 100; line++) {
      Log.debug("{} {}", "x".repeat(100_000), line);
    }
    Log.close();
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("driftline-0.log", "driftline-1.log");
    assertThat(Files.readString(folder.resolve("driftline-0.log")))
        .endsWith(" 99\n")
        .hasSizeLessThan(4 << 20);
  }

  @Test
  void aFolderThatCannotBeWrittenIsNoFault() throws IOException {
    Log.open(Files.createFile(home.resolve("file")).resolve("logs"));
    assertThat(Faults.describe(new IllegalStateException())).endsWith("Please report it.");
  }
}
