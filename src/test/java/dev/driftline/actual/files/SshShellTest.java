package dev.driftline.actual.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.transport.Endpoint;
import dev.driftline.actual.transport.Engines;
import dev.driftline.actual.transport.SshTransport;
import dev.driftline.base.Background;
import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.base.process.Programs;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Eventually;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How many logins an engine's connection and a shell take between them. */
@EngineTest
class SshShellTest {
  private static final HostAddress ADDRESS = new HostAddress.Url("ssh://h2", null);

  @TempDir Path home;
  private Computer computer;
  private Engine engine;
  private SshShell shell;

  @BeforeEach
  void open() {
    Computer plain = Lab.get().computer(home);
    // ssh runs its LocalCommand after a login, and not for a session that shares one.
    Lab.script(
        home.resolve("bin/ssh"),
        "exec %s -o ControlPath=user -o PermitLocalCommand=yes -o 'LocalCommand=echo >>logins' \"$@\""
            .formatted(plain.program("ssh").orElseThrow()));
    computer = plain.with("PATH", home + "/bin:" + plain.variable("PATH").orElseThrow());
    engine = Engines.open(ADDRESS, computer);
    shell = new SshShell((SshTransport) Endpoint.of(ADDRESS, computer).transport(computer));
  }

  @AfterEach
  void close() {
    shell.close();
    engine.close();
  }

  @Test
  void sharesTheEnginesLogin() throws IOException {
    engine.handshake();

    assertThat(shell.run("echo hi")).containsExactly("hi");
    assertThat(logins()).isEqualTo(1);
  }

  @Test
  void finishesAScriptOnItsOwnLoginWhenTheSharedOneEnds() throws Exception {
    engine.handshake();
    Path hold = Files.createFile(home.resolve("hold"));
    Future<List<String>> answer =
        Background.start(
            "script",
            () ->
                shell.run(
                    "cd %s; : >began; while [ -e hold ]; do sleep 0.1; done; echo done"
                        .formatted(home)));
    Eventually.holds("the script began", () -> Files.exists(home.resolve("began")));

    engine.close();
    Files.delete(hold);

    assertThat(answer.get()).containsExactly("done");
    assertThat(logins()).isEqualTo(2);
  }

  @Test
  void eachLogsInByItselfIfSshCannotMakeTheSocket() throws IOException {
    Path ssh = home.resolve("bin/ssh");
    // As an ssh that sees another /tmp.
    Files.writeString(
        ssh,
        Files.readString(ssh).replace("exec ", "[ \"$5\" != -S ] || rmdir \"${6%/*}\"; exec "));

    engine.handshake();

    assertThat(shell.run("echo hi")).containsExactly("hi");
    assertThat(logins()).isEqualTo(2);
  }

  @Test
  void logsInByItselfIfTheMasterDoesNotAnswer() throws IOException {
    Path ssh = home.resolve("bin/ssh");
    Files.writeString(
        ssh, Files.readString(ssh).replace("exec ", "[ \"$1\" != -S ] || rm \"$2\"; exec "));
    engine.handshake();

    assertThat(shell.run("echo hi")).containsExactly("hi");
    assertThat(logins()).isEqualTo(2);
  }

  @Test
  void bothUseTheUsersMaster() throws Exception {
    Process master =
        Programs.start(computer.process(home.resolve("bin/ssh"), List.of("-M", "-N", "h2")));
    try {
      Eventually.holds("the master is open", () -> Files.exists(home.resolve("logins")));

      engine.handshake();

      assertThat(shell.run("echo hi")).containsExactly("hi");
      assertThat(logins()).isEqualTo(1);
    } finally {
      Programs.end(master);
    }
  }

  private int logins() throws IOException {
    return Files.readAllLines(home.resolve("logins")).size();
  }
}
