package dev.driftline.actual.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.Computer;
import dev.driftline.base.Hashes;
import dev.driftline.base.HostAddress;
import dev.driftline.base.Json;
import dev.driftline.lab.LocalServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where an address leads, and what is said when it leads nowhere. */
class AddressTest {
  @TempDir Path home;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nothing set            |                                               |      | unix:///var/run/docker.sock |
          current context        |                                               | one  | ssh://one                   |
          variable beats current | DOCKER_CONTEXT=two                            | one  | ssh://two                   |
          default by name        | DOCKER_CONTEXT=default                        | one  | unix:///var/run/docker.sock |
          host beats context     | DOCKER_HOST=ssh://h DOCKER_CONTEXT=two        | one  | ssh://h                     |
          host with no scheme    | DOCKER_HOST=h:2375                            |      | tcp://h:2375                |
          even 0 verifies        | DOCKER_HOST=tcp://h DOCKER_TLS_VERIFY=0       |      | tcp://h                     | .docker
          certificates elsewhere | DOCKER_HOST=tcp://h DOCKER_TLS=1 DOCKER_CERT_PATH=c | | tcp://h                    | c
          certificates not on    | DOCKER_HOST=tcp://h DOCKER_CERT_PATH=c        |      | tcp://h                     |
          """)
  void choosesDockersDefault(String why, String variables, String current, String url, String tls)
      throws IOException {
    Map<String, String> environment =
        Stream.ofNullable(variables)
            .flatMap(all -> Stream.of(all.split(" ")))
            .map(each -> each.split("="))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    for (String name : List.of("one", "two")) {
      Path meta =
          Files.createDirectories(home.resolve(".docker/contexts/meta/" + Hashes.sha256(name)));
      Files.writeString(
          meta.resolve("meta.json"),
          "{\"Endpoints\":{\"docker\":{\"Host\":\"ssh://" + name + "\"}}}");
    }
    Files.writeString(
        home.resolve(".docker/config.json"),
        "\uFEFF" + Json.compact(Json.object().put("currentContext", current)));

    Endpoint endpoint =
        Endpoint.of(new HostAddress.DockerDefault(), new Computer(environment, home, home));

    assertThat(endpoint.url()).isEqualTo(url);
    assertThat(endpoint.tls()).isEqualTo(tls == null ? null : home.resolve(tls));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          no such socket    | unix://absent.sock            | There is no socket at absent.sock
          no scheme         | absent.sock                   | must start with
          pipe              | npipe:////./pipe/absent       | only on Windows
          tcp with password | tcp://me:hunter2@127.0.0.1    | no user or password
          ssh with password | ssh://me:hunter2@h            | cannot hold a password
          host as an option | ssh://-oProxyCommand=true     | is written ssh://
          user as an option | ssh://-oProxyCommand=true@h   | is written ssh://
          shell in the host | ssh://h$(true)                | is written ssh://
          no ssh            | ssh://h                       | no ssh on PATH
          """)
  void explainsAnAddressThatLeadsNowhere(String why, String url, String message) {
    assertThatThrownBy(() -> connect(new HostAddress.Url(url, null)))
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"unix", "tcp"})
  void explainsARefusal(String transport) throws Exception {
    LocalServer.Handler none = (_, _) -> {};
    String url;
    try (LocalServer gone =
        transport.equals("unix")
            ? LocalServer.unix(home.resolve("s"), none)
            : LocalServer.tcp(none)) {
      url = gone.url();
    }

    assertThatThrownBy(() -> connect(new HostAddress.Url(url, null)))
        .hasMessageStartingWith("Connection refused");
  }

  @Test
  void explainsAnAbsentContext() {
    assertThatThrownBy(() -> connect(new HostAddress.Context("prod")))
        .hasMessageContaining("no Docker context \"prod\"");
  }

  @Test
  void warnsOfPlainTcpOnly() {
    assertThat(new Endpoint("tcp://h", null, "").warnings())
        .singleElement()
        .asString()
        .contains("without TLS");
    assertThat(new Endpoint("tcp://h", home, "").warnings()).isEmpty();
    assertThat(new Endpoint("ssh://h", null, "").warnings()).isEmpty();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          edge                   | -- edge                    | docker system dial-stdio
          me@corp@edge:22/       | -l me@corp -p 22 -- edge   | docker system dial-stdio
          [::1]:2222/run/d.sock  | -p 2222 -- ::1             | docker --host=unix:///run/d.sock system dial-stdio
          edge/it's $(here)      | -- edge                    | docker '--host=unix:///it'\\''s $(here)' system dial-stdio
          """)
  void splitsAnSshAddress(String written, String destination, String command) {
    SshTarget target = SshTarget.parse(written);

    assertThat(String.join(" ", target.destination())).isEqualTo(destination);
    assertThat(target.remoteCommand()).isEqualTo(command);
  }

  @Test
  void noSshAddressYieldsAnOptionOrShellText() {
    Random random = new Random(1);
    List<String> pieces =
        List.of(
            "a", "h1", "22", "-", "@", ":", "/", "[", "]", " ", ";", "$", "`", "'", "%40", "\n");
    int accepted = 0;
    for (int i = 0; i < 20_000; i++) {
      String written =
          random
              .ints(1 + random.nextInt(6), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      try {
        SshTarget target = SshTarget.parse(written);
        assertThat(List.of(target.user(), target.host()))
            .as(written)
            .noneMatch(part -> part.matches("(?s)-.*|.*[\\s;$`'%].*"));
        accepted++;
      } catch (EngineException e) {
        assertThat(e).hasMessageStartingWith("An ssh address");
      }
    }
    assertThat(accepted).isGreaterThan(500);
  }

  private void connect(HostAddress address) {
    try (Engine engine = Engines.open(address, new Computer(Map.of(), home, home))) {
      engine.handshake();
    }
  }
}
