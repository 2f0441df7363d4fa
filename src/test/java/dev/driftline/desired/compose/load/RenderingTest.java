package dev.driftline.desired.compose.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.desired.compose.model.Project;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds a project that uses most of the specification against what Compose printed for it. */
class RenderingTest {
  private static final List<String> FILES =
      List.of(
          "compose.yaml",
          "compose.override.yaml",
          ".env",
          "web.env",
          "common/base.yaml",
          "billing/compose.yaml",
          "billing/.env");

  @Test
  void printsTheJsonThatComposePrints() {
    assertThat(Rendering.json(shop(text -> text.getBytes(UTF_8))))
        .isEqualTo(resource("rendered.json"));
  }

  @Test
  void printsTheYamlThatComposePrints() {
    assertThat(Rendering.yaml(shop(text -> text.getBytes(UTF_8))))
        .isEqualTo(resource("rendered.yaml"));
  }

  @Test
  void loadsItsOwnYamlToTheSameProject() {
    assertThat(Rendering.json(Folder.of(resource("rendered.yaml")).load()))
        .isEqualTo(resource("rendered.json"));
  }

  @ParameterizedTest(name = "{0}, with a byte order mark: {1}")
  @CsvSource({"UTF-8, true", "UTF-8, false", "UTF-16LE, true", "UTF-16BE, true"})
  void readsFilesAsWindowsSavesThem(Charset charset, boolean marked) {
    Project project =
        shop(text -> ((marked ? "\uFEFF" : "") + text.replace("\n", "\r\n")).getBytes(charset));

    assertThat(Rendering.json(project)).isEqualTo(resource("rendered.json"));
  }

  @Test
  void listsAttributesWithoutTheNamesThatUsersChoose() {
    assertThat(Specification.attributes())
        .contains(
            "services.deploy.resources.limits.memory",
            "networks.ipam.config.subnet",
            "services.environment",
            "services.ulimits.soft")
        .doesNotContain("services.deploy")
        .doesNotHaveDuplicates();
  }

  private static Project shop(Function<String, byte[]> save) {
    Folder folder = new Folder();
    FILES.forEach(name -> folder.file(name, save.apply(resource(name))));
    return folder.load();
  }

  private static String resource(String name) {
    try (InputStream in = RenderingTest.class.getResourceAsStream("shop/" + name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
