package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.base.process.ProgramRun;
import dev.driftline.base.process.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StandardInputTest {
  @Test
  void renderMergesItInItsPlaceAndTakesTheFolderOfTheFirstRealFile(@TempDir Path home)
      throws IOException {
    Path folder = Files.createDirectory(home.resolve("shop"));
    Files.writeString(folder.resolve("more.yaml"), "services: {a: {user: later}}");
    Files.writeString(folder.resolve(".env"), "TAG=7");

    ProgramRun.Result run =
        Programs.run(
            ProductProcess.of(
                new Computer(Map.of("HOME", home.toString()), home, Path.of("").toAbsolutePath()),
                List.of(),
                "render",
                "-f",
                "-",
                "-f",
                folder + "/more.yaml"),
            "services: {a: {image: 'app:$TAG', user: first}}",
            Duration.ofMinutes(1));

    assertThat(run.output()).contains("name: shop", "image: app:7", "user: later");
    assertThat(run.exitCode()).isZero();
  }
}
