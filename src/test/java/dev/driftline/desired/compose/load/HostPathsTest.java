package dev.driftline.desired.compose.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.InputException;
import dev.driftline.desired.compose.model.Project;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostPathsTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ./a      | /local/shop/a | /srv/shop/a | Set remote_dir
          ../a     | /local/a      | /srv/a      | Set remote_dir
          $PWD/a   | /local/shop/a | /srv/shop/a | Set remote_dir
          $IN_PWD  | /local/shop/a | /srv/shop/a | Set remote_dir
          ~/a      | /home/op/a   | /root/a     | Set HOME under the stack
          $HOME/a  | /home/op/a   | /root/a     | Set HOME under the stack
          $IN_HOME | /home/op/a   | /root/a     | Set HOME under the stack
          """)
  void resolvesEveryPathThatTheEngineOpens(
      String path, String localPath, String onHost, String advice) {
    Map<String, String> places =
        Map.of(
            "/services/web/volumes/0/source", "services: {web: {image: x, volumes: ['%s:/x']}}",
            "/services/a/volumes/0/source",
                "services: {a: {image: x, volumes: [{type: bind, source: '%s', target: /x}]}}",
            "/secrets/s/file",
                "services: {web: {image: x, secrets: [s]}}\nsecrets: {s: {file: '%s'}}",
            "/configs/c/file",
                "services: {web: {image: x, configs: [c]}}\nconfigs: {c: {file: '%s'}}",
            "/volumes/vv/driver_opts/device",
                "services: {web: {image: x, volumes: [vv:/x]}}\nvolumes: {vv: {driver: local, driver_opts: {o: bind, device: '%s'}}}");
    places.forEach((pointer, yaml) -> {
      Folder folder =
          Folder.of(yaml.formatted(path)).file(".env", "IN_PWD=$PWD/a\nIN_HOME=$HOME/a");

      assertThat(folder.load().model().at(pointer).asText()).isEqualTo(localPath);
      assertThat(folder.remote("/srv/shop", "/root").load().model().at(pointer).asText())
          .isEqualTo(onHost);
      assertThatThrownBy(folder.remote(null, null)::load)
          .isInstanceOf(InputException.class)
          .hasMessageContaining(advice);
    });
  }

  @Test
  void subfoldersKeepTheirPlaceOnTheHost() {
    Project project =
        Folder.of(
                "include: [db/c.yaml]\nservices: {web: {extends: {file: base/c.yaml, service: a}}}")
            .file("db/c.yaml", "services: {db: {image: x, volumes: [./data:/x]}}")
            .file("base/c.yaml", "services: {a: {image: x, volumes: [./conf:/x]}}")
            .remote("/srv/shop", null)
            .load();

    assertThat(project.service("db").at("/volumes/0/source").asText())
        .isEqualTo("/srv/shop/db/data");
    assertThat(project.service("web").at("/volumes/0/source").asText())
        .isEqualTo("/srv/shop/base/conf");
  }

  @Test
  void aGivenHomeCountsButTheLocalFolderNever() {
    Folder folder =
        Folder.web("volumes: [~/a:/a, $PWD:/b]")
            .variable("HOME", "/home/app")
            .variable("PWD", "/local")
            .remote("/srv/shop", null);

    assertThat(folder.webAt("/volumes/0/source")).isEqualTo("'/home/app/a'");
    assertThat(folder.webAt("/volumes/1/source")).isEqualTo("'/srv/shop'");
  }

  @Test
  void filesThatAreReadOnThisComputerStayThere() {
    Folder folder =
        Folder.web("build: ., env_file: $PWD/e, working_dir: $PWD")
            .file("e", "A=1")
            .remote("/srv/shop", null);

    assertThat(folder.webAt("/build/context")).isEqualTo("'/local/shop'");
    assertThat(folder.webAt("/environment/A")).isEqualTo("'1'");
    assertThat(folder.webAt("/working_dir")).isEqualTo("'/srv/shop'");
  }

  @Test
  void aPathThatDoesNotReachTheModelNeedsNoFolder() {
    Folder overridden =
        Folder.web("volumes: [$PWD:/x]").override("volumes: [/srv:/x]").remote(null, null);
    Folder inactive = Folder.web("volumes: [./a:/x], profiles: [off]").remote(null, null);

    assertThat(overridden.webAt("/volumes/0/source")).isEqualTo("'/srv'");
    assertThat(inactive.load().inactiveServices()).containsExactly("web");
  }
}
