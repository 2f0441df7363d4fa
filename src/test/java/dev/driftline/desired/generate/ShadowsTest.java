package dev.driftline.desired.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.load.Requests;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.source.FolderTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShadowsTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          outranked        | docker-compose.yml   | services: {a: {}, b: {}} | b  | true  | only this hidden file declares b
          nothing its own  | docker-compose.yml   | services: {a: {}}        | '' | true  | ''
          unreadable       | compose.yml          | services: [              | '' | false | so nothing is pruned
          never looked for | compose.staging.yaml | services: {b: {}}        | '' | true  | ''
          """)
  void protectsWhatOnlyAnOutrankedFileDeclares(
      String why, String name, String text, String services, boolean complete, String warning)
      throws IOException {
    Files.writeString(folder.resolve("compose.yaml"), "services: {a: {image: app}}");
    Files.writeString(folder.resolve(name), text);
    FolderTree tree = new FolderTree(folder, new FolderFiles());
    Project project = ComposeLoader.load(Requests.local(folder, "shop", Map.of()), tree);

    Shadows shadows = Shadows.of(Generation.NONE, folder, tree, project, _ -> project);

    assertThat(String.join(" ", shadows.services())).isEqualTo(services);
    assertThat(shadows.complete()).isEqualTo(complete);
    assertThat(shadows.warnings().stream().map(Shadows.Warning::message))
        .hasSize(warning.isEmpty() ? 0 : 1)
        .allMatch(message -> message.contains(name + ":1") && message.contains(warning));
  }
}
