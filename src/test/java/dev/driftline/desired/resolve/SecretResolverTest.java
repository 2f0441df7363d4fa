package dev.driftline.desired.resolve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.Computer;
import dev.driftline.base.InputException;
import dev.driftline.base.Shown;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.load.Requests;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.source.WorkFolder;
import dev.driftline.desired.trust.Commands;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretResolverTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          service            | environment: {A: 'secret://file'}                                | /environment/A              | from-file
          listed             | environment: [A=secret://variable]                               | /environment/A              | from-variable
          env file           | env_file: refs.env                                               | /environment/A              | from-file
          interpolated name  | environment: {A: 'secret://${WHICH}'}                            | /environment/A              | from-file
          hook               | x-pre_deploy: {environment: {A: 'secret://command'}}             | /x-pre_deploy/environment/A | from $command
          listed in a hook   | x-pre_deploy: {environment: [A=secret://driver]}                 | /x-pre_deploy/environment/0 | A=from-variable
          post_start         | post_start: [{command: x, environment: {A: 'secret://file'}}]    | /post_start/0/environment/A | from-file
          pre_stop           | pre_stop: [{command: x, environment: [A=secret://file]}]         | /pre_stop/0/environment/A   | from-file
          a future extension | x-later: {deep: [{environment: {A: 'secret://file'}}]}           | /x-later/deep/0/environment/A | from-file
          another's scheme   | environment: {A: 'gcp-secret://file'}                            | /environment/A              | gcp-secret://file
          """)
  void resolves(String where, String keys, String pointer, String value) throws IOException {
    Project project = resolve(keys, true);

    assertThat(project.service("a").at(pointer).asText()).isEqualTo(value);
    assertThat(project.model().path("secrets")).as("providers are not deployed").isEmpty();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          misspelt        | environment: {A: 'secret://fiel'}         | compose.yaml:1: services.a.environment.A needs the secret "fiel", which is not declared under secrets. Did you mean "file"?
          part of a value | environment: {A: 'db://u:secret://file@'} | must be the whole value
          in a command    | command: [run, 'secret://file']           | must be the whole value
          in a label      | labels: {a: 'secret://file'}              | must be the whole value
          absent file     | environment: {A: 'secret://absent'}       | absent.txt does not exist
          unset variable  | environment: {A: 'secret://unset'}        | The variable UNSET is not set
          external        | environment: {A: 'secret://external'}     | Only the engine can read it
          failing command | environment: {A: 'secret://failing'}      | failed with exit code 3: sealed
          silent command  | environment: {A: 'secret://silent'}       | printed nothing
          a pipe          | environment: {A: 'secret://piped'}        | runs without a shell
          mounted command | secrets: [command]                        | cannot list it under secrets
          mounted driver  | secrets: [driver]                         | cannot list it under secrets
          ciphertext      | env_file: broken.env                      | SOPS
          """)
  void refuses(String why, String keys, String message) {
    assertThatThrownBy(() -> resolve(keys, true))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void runsACommandOnceAndOnlyWhenApproved() throws IOException {
    String keys = "environment: {A: 'secret://counted', B: 'secret://counted'}";

    assertThatThrownBy(() -> resolve(keys, false)).hasMessageContaining("not approved");
    assertThat(folder.resolve("runs")).doesNotExist();

    resolve(keys, true);
    assertThat(folder.resolve("runs")).hasContent("ran");
  }

  @Test
  void masksAShortSecretAndItsLiveSideInTheirOwnField() throws IOException {
    Secrets secrets = new Secrets(new SecretNames(List.of()));
    secrets.learn(resolve("environment: {A: 'secret://short', B: '123'}", true));

    assertThat(secrets.field("a", "environment.A", Shown.of("123"), Shown.of("456")))
        .hasToString("Sides[desired=(secret), actual=(secret)]");
    assertThat(secrets.field("a", "environment.B", Shown.of("123"), Shown.of("456")))
        .hasToString("Sides[desired=123, actual=456]");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"file, from-file", "variable, from-variable", "command, from $command"})
  void aProvidersValueShowsOnlyWhenRevealed(String provider, String value) throws IOException {
    Project project = resolve("environment: {A: 'secret://" + provider + "'}", true);

    assertThat(project.secretUses()).map(use -> use.value().reveal()).contains(value);
    assertThat(project.secretUses() + " " + project.providers())
        .contains(Shown.MASK)
        .doesNotContain(value);
  }

  private Project resolve(String keys, boolean allowed) throws IOException {
    Files.writeString(folder.resolve("db.txt"), "from-file");
    Files.writeString(folder.resolve("refs.env"), "A=secret://file\n");
    Files.writeString(
        folder.resolve("broken.env"),
        "A=ENC[AES256_GCM,data:AA==,iv:%s,tag:%<s,type:str]\n".formatted("A".repeat(24)));
    Files.writeString(folder.resolve(".env"), "V=from-variable\nWHICH=file\nPIN=123\n");
    Files.writeString(
        folder.resolve("compose.yaml"),
        """
        services: {a: {image: app, %s}}
        secrets:
          file: {file: db.txt}
          variable: {environment: V}
          short: {environment: PIN}
          command: {x-command: 'echo from $$command'}
          driver: {driver: exec, driver_opts: {command: printenv V}}
          counted: {x-command: "sh -c 'echo ran | tee -a runs'"}
          absent: {file: absent.txt}
          unset: {environment: UNSET}
          external: {external: true}
          failing: {x-command: "sh -c 'echo sealed >&2; exit 3'"}
          silent: {x-command: 'true'}
          piped: {x-command: 'cat db.txt | head'}
        """
            .formatted(keys));
    Computer computer =
        new Computer(
            Map.of("PATH", "/usr/bin:/bin", "DRIFTLINE_HOME", folder.resolve("state").toString()),
            folder,
            folder);
    DecryptingFiles files = new DecryptingFiles(new FolderFiles(), new Sops(computer));
    // With no folder on the host, as a provider's file is read on this computer.
    LoadRequest request = Requests.of(folder, "p", Map.of(), new HostPaths.Elsewhere(null, null));
    SecretValues values =
        new SecretValues(
            files,
            new Commands("test", allowed, computer),
            () -> new WorkFolder(folder, () -> {}),
            List.of(),
            computer);
    return new SecretResolver(files, values).resolve(ComposeLoader.load(request, files));
  }
}
