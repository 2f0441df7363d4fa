package dev.driftline.desired.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.base.process.Programs;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against a real sshd on loopback. It is an engine test because the lab brings sshd, and root. */
@EngineTest
class FetchOverSshTest {
  @TempDir Path home;
  private final List<Process> daemons = new ArrayList<>();
  private Repo repo;
  private String commit;
  private Computer computer;

  @BeforeEach
  void serve() throws IOException {
    repo = new Repo(home, "infra");
    commit = repo.commit("First", "echo one >file");
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      port = free.getLocalPort();
    }
    // ssh finds its config by the account and not by HOME, so a wrapper names the test's own.
    Lab.script(
        home.resolve("bin/ssh"),
        "exec '%s' -F '%s/config' \"$@\""
            .formatted(Computer.current().program("ssh").orElseThrow(), home));
    sh(
        """
        for key in host other user; do ssh-keygen -qt ed25519 -N '' -f $key; done
        printf '%%s\\n' 'ListenAddress 127.0.0.1:%1$d' "HostKey $PWD/host" "AuthorizedKeysFile $PWD/user.pub" \\
          'StrictModes no' 'PidFile none' 'PasswordAuthentication no' 'KbdInteractiveAuthentication no' >sshd_config
        printf '%%s\\n' 'Host forge' 'HostName 127.0.0.1' 'Port %1$d' 'HostKeyAlias forge' \\
          "UserKnownHostsFile $PWD/known_hosts" "IdentityFile $PWD/key" >config
        echo "forge $(cat host.pub)" >known_hosts
        cp user key; mkdir -p /run/sshd
        """
            .formatted(port));
    computer = Repo.computer(home);
    start("sshd", "-D", "-f", home + "/sshd_config");
    sh("until (: </dev/tcp/127.0.0.1/" + port + "); do sleep 0.1; done");
  }

  @AfterEach
  void stop() {
    daemons.forEach(Programs::end);
  }

  @Test
  void fetchesByAnAliasWithAKeyOrTheAgent() {
    assertThat(fetch("forge:" + repo.folder).commit().id()).isEqualTo(commit);

    String next = repo.commit("Second", "echo two >file");
    start("ssh-agent", "-D", "-a", home + "/agent");
    sh("rm key; until SSH_AUTH_SOCK=$PWD/agent ssh-add user; do sleep 0.1; done");
    Map<String, String> environment = new HashMap<>(computer.environment());
    environment.put("SSH_AUTH_SOCK", home + "/agent");
    computer = new Computer(environment, home, home);
    assertThat(fetch("ssh://forge" + repo.folder).commit().id()).isEqualTo(next);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          wrong key        | cp other key                                  | authentication failed
          unknown host key | : >known_hosts                                | host key is not known
          lax ssh config   | : >known_hosts; echo StrictHostKeyChecking no >>config | host key is not known
          lax ssh command  | : >known_hosts; git config --global core.sshCommand 'ssh -o StrictHostKeyChecking=no' | host key is not known
          changed host key | echo "forge $(cat other.pub)" >known_hosts    | host key has changed
          no repository    | mv infra gone                                 | no git repository
          deleted branch   | git -C infra branch -m main trunk             | no such ref
          """)
  void namesTheCauseAndKeepsTheLastGoodCommit(String name, String fault, String cause) {
    assertThat(fetch("forge:" + repo.folder).fetch().failure()).isNull();
    sh(fault);

    Checkout stale = fetch("forge:" + repo.folder);

    assertThat(stale.fetch().failure()).contains(cause);
    assertThat(stale.commit().id()).isEqualTo(commit);
  }

  private void start(String program, String... arguments) {
    daemons.add(
        Programs.start(
            computer.process(computer.program(program).orElseThrow(), List.of(arguments))));
  }

  private void sh(String script) {
    Repo.run(home, home, script);
  }

  private Checkout fetch(String url) {
    return Repo.source(computer, url, "main", false).checkout();
  }
}
