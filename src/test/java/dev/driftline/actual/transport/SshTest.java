package dev.driftline.actual.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Execs;
import dev.driftline.actual.engine.Parallel;
import dev.driftline.actual.read.EngineReader;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.base.Json;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EngineTest
class SshTest {
  private static final ApiPath INFO = ApiPath.of("/info");

  private final Lab lab = Lab.get();
  @TempDir Path home;

  @Test
  void readsRunsAndReconnectsThenLeavesNoProcess() throws IOException {
    String name = lab.project("ssh");
    lab.sh("h2", "docker run -d --name " + name + " lab/app:1");
    try (Engine engine = open("ssh://h2", "")) {
      Inventory inventory = new EngineReader(engine).inventory();
      assertThat(inventory.container(name)).isPresent();
      assertThat(inventory.local()).isFalse();

      List<String> output = new ArrayList<>();
      assertThat(
              Execs.run(
                  engine,
                  name,
                  Json.object().set("Cmd", Json.array(List.of("echo", "hi"))),
                  output::add,
                  Duration.ofMinutes(1)))
          .isZero();
      assertThat(output).containsExactly("hi");

      running().forEach(ProcessHandle::destroyForcibly);
      engine.delete(ApiPath.of("/containers/{}", name).with("force", "1").with("v", "1"));
      assertThat(engine.find(ApiPath.of("/containers/{}/json", name))).isEmpty();
      assertThat(running()).isNotEmpty();
    } finally {
      lab.clean("h2", name);
    }
    assertThat(running()).isEmpty();
  }

  @Test
  void keepsOneConnectionForCallsInARow() throws IOException {
    try (Engine engine = open("ssh://h2", "")) {
      for (int i = 0; i < 10; i++) {
        assertThat(engine.find(ApiPath.of("/containers/absent/json"))).isEmpty();
        assertThat(engine.get(INFO).path("Name").asText()).isEqualTo("h2");
      }
    }
    assertThat(Files.readAllLines(home.resolve("pids"))).hasSize(1);
  }

  @Test
  void manyAliasesOfOneServerStayWithinItsLimitOnLogins() throws IOException {
    Computer computer =
        computer(
            "set -- -o HostName=10.77.0.3 -i $LAB/id_ed25519 -o UserKnownHostsFile=$LAB/known_hosts \"$@\"");
    Path socket = lab.folder().resolve("h2/docker.sock");

    List<String> names =
        Parallel.map(
            IntStream.range(0, 16).boxed().toList(),
            number -> {
              try (Engine engine =
                  Engines.open(
                      new HostAddress.Url("ssh://alias" + number + socket, null), computer)) {
                return engine.get(INFO).path("Name").asText();
              }
            });

    assertThat(names).hasSize(16).containsOnly("h2");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          unknown key      | h2             | set -- -o UserKnownHostsFile=$HOME/none "$@"                                  | Unknown host key for h2. Run "ssh h2"
          lax user config  | lax            | printf 'HostName 10.77.0.3\\nStrictHostKeyChecking no\\nUserKnownHostsFile /dev/null' >c; SSH="$INSIDE $(command -pv ssh) -F c" | Unknown host key for lax
          changed key      | h2             | echo "10.77.0.3 $(cat $LAB/h1/host_key.pub)" >k; set -- -o UserKnownHostsFile=k "$@" | host key of h2 has changed
          no login         | h2             | set -- -o PubkeyAuthentication=no "$@"                                        | ssh authentication failed on h2
          refused          | h2:1           | :                                                                             | Connection refused by h2
          timeout          | h2             | set -- -o ConnectTimeout=1 -o 'ProxyCommand=sleep 6' "$@"                     | timed out. Check
          no docker        | h2             | set -- h2 'PATH=/none docker'                                                 | no docker command on h2
          daemon down      | h2/none/a$(b); | :                                                                             | Docker is not running on h2
          not in the group | h2             | set -- h2 setpriv --reuid=65534 --regid=65534 --clear-groups docker --config /none system dial-stdio | Permission denied on Docker's socket
          """)
  void saysWhyItCannotConnect(String why, String address, String prelude, String message)
      throws IOException {
    try (Engine engine = open("ssh://" + address, prelude)) {
      assertThatThrownBy(() -> engine.get(INFO))
          .isInstanceOf(EngineException.class)
          .hasMessageContaining(message);
    }
    assertThat(Files.readAllLines(home.resolve("pids"))).as("attempts").hasSize(1);
  }

  @Test
  void endsAnSshThatHangs() throws IOException {
    try (Engine engine = open("ssh://h2", "set -- h2 'cat >/dev/null'")) {
      ApiCall call = ApiCall.get(INFO).until(() -> home.resolve("pids").toFile().length() > 0);

      assertThatThrownBy(() -> engine.stream(call, InputStream::read)).hasMessage("Cancelled.");
      assertThat(running()).isEmpty();
    }
  }

  private Engine open(String url, String prelude) {
    return Engines.open(new HostAddress.Url(url, null), computer(prelude));
  }

  /**
   * Its ssh has no master of the user's. It notes its process ID, and runs the prelude, which may
   * change its arguments.
   */
  private Computer computer(String prelude) {
    Computer plain = lab.computer(home);
    Lab.script(
        home.resolve("bin/ssh"),
        """
        [ "$1" != -O ] || exit 255
        echo $$ >>pids
        LAB=%s INSIDE="nsenter --net=/run/netns/%s-net" SSH=%s
        %s
        exec $SSH "$@"
        """
            .formatted(
                lab.folder(),
                lab.folder().getFileName(),
                plain.program("ssh").orElseThrow(),
                prelude));
    return new Computer(
        Map.of(
            "HOME", home.toString(), "PATH", home + "/bin:" + plain.variable("PATH").orElseThrow()),
        home,
        home);
  }

  private List<ProcessHandle> running() throws IOException {
    List<String> pids = Files.readAllLines(home.resolve("pids"));
    return ProcessHandle.current()
        .children()
        .filter(child -> pids.contains(Long.toString(child.pid())))
        .toList();
  }
}
