package dev.driftline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.desired.workspace.UpdateRules;
import dev.driftline.feature.updates.UpdateResults;
import dev.driftline.feature.updates.UsedImage;
import dev.driftline.feature.updates.UsedImages;
import dev.driftline.lab.ScriptedRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A check of 100 repositories, each with three offers, on a registry that wants tokens and answers
 * after 100 ms.
 */
final class UpdateSpeed {
  private UpdateSpeed() {}

  static void run() throws IOException {
    try (ScriptedRegistry registry = new ScriptedRegistry()) {
      List<UsedImage> images = new ArrayList<>();
      for (int number = 0; number < 100; number++) {
        String name = "app" + number + ":";
        images.add(
            UsedImages.of(
                "atlas",
                registry.domain() + "/" + name + "1.0.0",
                registry.publish(name + "1.0.0"),
                "linux/amd64",
                UpdateRules.DEFAULT));
        Stream.of("1.0.1", "1.1.0", "2.0.0").forEach(tag -> registry.publish(name + tag));
      }
      registry.login = "";
      registry.delay = Duration.ofMillis(100);
      Path home = Files.createTempDirectory("updates");
      Computer computer = new Computer(Map.of(), home, home);
      Map<String, String> facts = Map.of();
      for (String check : List.of("First", "Later")) {
        registry.requests.clear();
        long start = System.nanoTime();
        UpdateResults results = UsedImages.check(computer, facts, images);
        double seconds = (System.nanoTime() - start) / 1e9;
        assertThat(results.updates()).allSatisfy(update -> assertThat(update.offers()).hasSize(3));
        System.out.printf(
            "%s check of 100 repositories: %.2f s, %d requests%n",
            check, seconds, registry.requests.size());
        facts = results.facts();
      }
      Files.delete(home);
    }
  }
}
