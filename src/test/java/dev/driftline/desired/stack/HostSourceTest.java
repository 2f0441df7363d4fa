package dev.driftline.desired.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.HostFile;
import dev.driftline.base.Computer;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.resolve.Sops;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.source.HostTree;
import dev.driftline.desired.workspace.SourceAccess;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A stack with {@code host_path}, on a host whose files are in memory. */
class HostSourceTest {
  @TempDir Path home;

  private final Map<String, String> onHost = new HashMap<>();
  private final List<Set<String>> trips = new ArrayList<>();

  @Test
  void everyKindOfFileComesFromTheHostInOneRoundTripForEachLevelOfInclude() {
    onHost.putAll(
        Map.of(
            "/s/compose.yaml",
                """
                include: [parts/b.yaml]
                services:
                  a: {extends: {file: /shared/base.yaml, service: base}, env_file: [a.env, {path: b.env}], secrets: [key]}
                secrets: {key: {file: key.txt}}
                """,
            "/s/compose.override.yaml",
                "services: {a: {volumes: ['./data:/data', '~/media:/media']}}",
            "/s/.env", "TAG=7",
            "/s/a.env", "A=1",
            "/s/b.env", "B=2",
            "/s/key.txt", "hush",
            "/s/data/rows", "",
            "/shared/base.yaml", "services: {base: {image: 'app:${TAG}'}}",
            "/s/parts/b.yaml", "services: {b: {image: b, label_file: labels}}",
            "/s/parts/labels", "team=ops"));

    JsonNode services = read("").project().model().path("services");

    assertThat(
            Stream.of(
                    "/a/image",
                    "/a/environment/A",
                    "/a/environment/B",
                    "/a/volumes/0/source",
                    "/a/volumes/1/source",
                    "/b/labels/team")
                .map(path -> services.at(path).asText()))
        .containsExactly("app:7", "1", "2", "/s/data", "/home/ops/media", "ops");
    assertThat(services.path("b").has("label_file")).isFalse();
    assertThat(trips)
        .hasSize(3)
        .allSatisfy(paths -> assertThat(paths).noneMatch(path -> path.startsWith("/s/data")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "include: [HERE/compose.yaml]",
        "services: {a: {extends: {file: HERE/compose.yaml, service: a}}}",
        "services: {a: {image: a, env_file: HERE/.env}}",
        "services: {a: {image: a, env_file: ../../..HERE/.env}}",
        "services: {a: {image: a, label_file: HERE/.env}}",
        "services: {a: {image: a, env_file: ~/.env}}",
        "{services: {a: {image: a, environment: {A: 'secret://s'}}}, secrets: {s: {file: HERE/.env}}}",
        "{services: {a: {image: a, environment: {A: 'secret://s'}}}, secrets: {s: {file: ~/.env}}}",
        "{services: {a: {image: a, environment: {A: 'secret://s'}}}, secrets: {s: {environment: OWN}}}",
        "services: {a: {image: '${OWN:?}'}}"
      })
  void aFileOnTheHostReachesNoFileOrVariableOfThisComputer(String compose) throws IOException {
    Files.writeString(home.resolve("compose.yaml"), "services: {a: {image: a}}");
    Files.writeString(home.resolve(".env"), "A=own");
    onHost.put("/s/compose.yaml", compose.replace("HERE", home.toString()));

    assertThatThrownBy(read("")::project)
        .hasMessageMatching("(?s).*(does not exist|is not set|required variable).*");
  }

  @Test
  void aFileOnTheHostRunsNothingWithoutApprovalAndHasNothingDecrypted() {
    Path ran = home.resolve("ran");
    Lab.script(home.resolve("sops"), ": >" + ran);
    onHost.put(
        "/s/.flux.yaml",
        "{version: 1, commandUpdated: {generators: [{command: ': >" + ran + "'}]}}");
    onHost.put(
        "/s/compose.yaml",
        "{services: {a: {image: a, environment: {A: 'secret://s'}}}, secrets: {s: {x-command: sops}}}");
    assertThatThrownBy(read("")::project).hasMessageContaining("Approval is needed");

    onHost.put("/s/compose.yaml", "services: {a: {image: a, env_file: a.env}}");
    onHost.put(
        "/s/a.env",
        "A=ENC[AES256_GCM,data:YQ==,iv:YWFhYWFhYWFhYWFh,tag:YWFhYWFhYWFhYWFh,type:str]\nsops_version=3.9.0\n");
    assertThatThrownBy(read("")::project).hasMessageContaining("SOPS ciphertext");
    assertThat(ran).doesNotExist();
  }

  @Test
  void aFileOnTheHostHasNoRepositoryFetchedWithThisComputersKeys() {
    onHost.put("/s/compose.yaml", "include: ['git@forge.invalid:ops/private.git']");

    assertThatThrownBy(read("")::project).hasMessageContaining("cannot make this computer fetch");
  }

  @Test
  void whatCannotBeReadIsNamedWithItsCause() {
    assertThatThrownBy(read("")::project).hasMessageContaining("no compose file in /s");
    assertThatThrownBy(read(", files: [prod.yaml]")::project)
        .hasMessageContaining("/s/prod.yaml does not exist");

    onHost.putAll(Map.of("/s/compose.yaml", "services: {a: {image: a}}", "/s/.env", "DENIED"));
    assertThatThrownBy(read("")::project)
        .hasMessage("Cannot read /s/.env on the host: permission denied.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "path: s",
        "overlay: s",
        "mounted_files: [a]",
        "mode: uncloud",
        "files: [~/a.yaml]"
      })
  void keysThatNameThisComputersFilesAreRefused(String key) {
    assertThatThrownBy(() -> read(", " + key))
        .hasMessageMatching("driftline.yaml:2: .*host_path.*");
  }

  @ParameterizedTest
  @CsvSource({
    "/opt/stacks/../wiki/, /opt/wiki",
    "C:\\Users\\ada\\wiki, /run/desktop/mnt/host/c/Users/ada/wiki",
    "d:/wiki, /run/desktop/mnt/host/d/wiki"
  })
  void aPathIsSpelledAsTheEngineHasIt(String written, String onTheHost) {
    assertThat(HostTree.spelled(HostTree.path(written))).isEqualTo(onTheHost);
  }

  /** With {@code --allow-commands}. */
  private StackRead read(String keys) {
    Computer computer =
        new Computer(
            Map.of("OWN", "own", "PATH", home.toString(), "DRIFTLINE_HOME", home + "/state"),
            home,
            home);
    Path file = home.resolve("driftline.yaml");
    try {
      Files.writeString(
          file, "hosts: {h: 'ssh://h'}\nstacks: {s: {hosts: [h], host_path: /s" + keys + "}}");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    StackConfig config =
        Workspaces.read(file, computer, SourceAccess.of(computer, true).allowingCommands(true))
            .stacks()
            .getFirst();
    HostTree tree = new HostTree(this::answer, (_, _) -> {});
    StackFiles files = StackFiles.of(config, new FolderFiles(), tree, new Sops(computer), computer);
    HostPrefetch.of(List.of(files), tree);
    return new StackReader(
            ComposeLoader::load,
            (_, _) -> new HostPaths.OnHost("/s", "/home/ops"),
            _ -> HostFile.ABSENT,
            false)
        .read(files);
  }

  private Map<String, HostFile> answer(Set<String> paths, Set<String> content) {
    Set<String> all = Stream.concat(paths.stream(), content.stream()).collect(Collectors.toSet());
    if (!all.isEmpty()) {
      trips.add(all);
    }
    return all.stream()
        .collect(
            Collectors.toMap(
                path -> path,
                path ->
                    switch (onHost.get(path)) {
                      case null -> HostFile.ABSENT;
                      case "DENIED" -> HostFile.unknown("permission denied");
                      case String text ->
                          new HostFile(
                              HostFile.Type.FILE,
                              path,
                              0644,
                              0,
                              0,
                              Instant.EPOCH,
                              Instant.EPOCH,
                              Instant.EPOCH,
                              text);
                    }));
  }
}
