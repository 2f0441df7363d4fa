package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.cli.output.Escapes;
import dev.driftline.base.Json;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.LocalServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
class HostileTextTest {
  private static final String HOSTILE =
      "-x\033[2J\033]0;t\007\u009b\u202e\r'\"; $(touch ran) `touch ran`";
  private static final String UNSAFE = "[\\p{Cc}\\p{Cf}&&[^\\n\\t]]";

  @TempDir Path home;

  @Test
  void staysTextInEveryCommandAndSurvivesAnAdoption() {
    String compose =
        """
        services:
          a:
            image: lab/app:1
            network_mode: none
            stop_grace_period: 0s
            command: [sh, -c, 'echo "$$NOTE"; exec sleep 999']
            environment: {NOTE: TEXT}
            labels: {TEXT: TEXT}
        """
            .replace("TEXT", yaml(HOSTILE.replace("$", "$$")));
    try (TestStack stack = new TestStack(home, compose).up()) {
      stack.write("text", HOSTILE);
      stack.sh(
          """
          docker run -d --name $P-loose --network none -e "NOTE=$(cat text)" -l "note=$(cat text)" lab/app:1
          docker create --name $P-odd -l "com.docker.compose.project=$(cat text)" \\
            -l "com.docker.compose.service=$(cat text)" -l com.docker.compose.config-hash=x lab/app:1
          """);
      stack.edit("exec sleep 999", "exit 1").edit("{NOTE: ", "{MORE: x, NOTE: \"\\e[1m\", WAS: ");
      stack.edit("$$NOTE", "$$WAS");

      Map<String, String> printed =
          EveryCommand.run(
              stack,
              Map.of(
                  "STACK",
                  stack.name,
                  "SERVICE",
                  "a",
                  "FIELD",
                  "a.environment.NOTE",
                  "REF",
                  HOSTILE.substring(1)));
      printed.forEach((line, text) -> assertThat(text).as(line).doesNotContainPattern(UNSAFE));
      assertThat(printed.get("status")).contains("-x\\u001b[2J");

      CommandRun.of(stack.computer(), "adopt", stack.name + "-loose", "--host", "h1").exiting(0);
      CommandRun.of(stack.computer(), "status", stack.name + "-loose").exiting(0);
      assertThat(stack.sh("find .. -name ran")).isEmpty();
    }
  }

  @Test
  void aSuggestedCommandMeansWhatItSays() throws IOException {
    String host = "-h; $(touch ran) 'x'";
    String compose =
        "services: {a: {image: 'lab/app:1', network_mode: none, labels: {coolify.managed: x}}}";
    try (TestStack stack = new TestStack(home, compose).up().edit("none", "none, tty: true")) {
      workspace(stack, Map.of(host, stack.lab.url("h1")));

      String suggested =
          CommandRun.of(stack.computer(), "status", stack.name)
              .out()
              .lines()
              .filter(line -> line.contains("driftline take-over"))
              .findFirst()
              .orElseThrow()
              .replaceFirst(".*?driftline take-over", "printf '%s\\\\n' take-over");
      List<String> words = stack.sh(suggested).lines().toList();

      assertThat(words).containsExactly("take-over", stack.name, "--host=" + host);
      assertThat(stack.sh("find .. -name ran")).isEmpty();
    }
  }

  @Test
  void anAddressIsNeitherAnOptionNorShellText() throws IOException {
    TestStack stack = new TestStack(home, "services: {a: {image: 'lab/app:1'}}");
    String plain = HOSTILE.replace("\r", "");
    workspace(
        stack,
        Map.of(
            "option",
            "ssh://-oProxyCommand=touch ran",
            "user",
            "ssh://-oProxyCommand=touch%20ran@h1",
            "shell",
            "ssh://h1$(touch ran)",
            "socket",
            "ssh://h1/none;touch " + home + "/ran",
            HOSTILE,
            "unix://" + home + "/" + plain));

    CommandRun run = CommandRun.of(stack.computer(), "status").exiting(2);

    assertThat(run.out()).contains("5 hosts unreachable").doesNotContainPattern(UNSAFE);
    assertThat(home.resolve("ran")).doesNotExist();
  }

  @Test
  void eachCommandThatReadsAHostWarnsOfPlainTcpOnce() throws IOException {
    try (TestStack stack = new TestStack(home, "services: {a: {image: 'lab/app:1'}}");
        LocalServer tcp = LocalServer.tcp(LocalServer.through("docker system dial-stdio"))) {
      workspace(stack, Map.of("open", tcp.url()));
      for (String command : List.of("status", "diff", "plan", "sync", "dns", "gpus", "snapshot")) {
        CommandRun run = CommandRun.of(stack.computer(), command);
        assertThat(run.out() + run.err()).as(command).containsOnlyOnce("over TCP without TLS");
      }
    }
  }

  private void workspace(TestStack stack, Map<String, String> hosts) throws IOException {
    Files.writeString(
        home.resolve("driftline.yaml"),
        "version: 1\nhosts: %s\nstacks: {%3$s: {path: %3$s, hosts: %2$s}}"
            .formatted(
                Escapes.line(Json.compact(Json.object(hosts))),
                Escapes.line(Json.compact(Json.array(hosts.keySet()))),
                stack.name));
  }

  private static String yaml(String text) {
    return Escapes.line(Json.compact(Json.array(List.of(text)).get(0)));
  }
}
