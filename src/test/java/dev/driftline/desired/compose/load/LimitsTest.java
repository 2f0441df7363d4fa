package dev.driftline.desired.compose.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
  @Test
  void refusesOversizedInputWithinASmallHeap(@TempDir Path folder) throws Exception {
    Path output = folder.resolve("output");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process child =
        new ProcessBuilder(
                java,
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                Oversized.class.getName())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(child.waitFor(3, TimeUnit.MINUTES)).isTrue();
    } finally {
      child.destroyForcibly();
    }

    assertThat(child.exitValue()).as(Files.readString(output)).isZero();
    List<String> outcomes =
        Files.readAllLines(output).stream().filter(line -> line.contains("\t")).toList();
    assertThat(outcomes.getLast()).endsWith("loaded 5001");
    assertThat(outcomes.subList(0, outcomes.size() - 1))
        .isNotEmpty()
        .allSatisfy(line -> assertThat(line).contains("the limit of"));
  }
}
