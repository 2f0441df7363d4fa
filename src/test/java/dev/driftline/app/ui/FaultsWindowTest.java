package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.fleet.GitStack;
import dev.driftline.lab.EngineProxy;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.LocalServer;
import dev.driftline.lab.SmallDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
class FaultsWindowTest {
  @Test
  void outlastsAHostThatRestartsWithAStateFolderThatIsDamagedAndReadOnly(@TempDir Path home)
      throws IOException {
    try (GitStack stack = new GitStack(home);
        SmallDisk state = new SmallDisk(home.resolve(".driftline"));
        EngineProxy proxy = new EngineProxy("h1");
        LocalServer tcp = LocalServer.tcp(LocalServer.through("docker system dial-stdio"))) {
      stack.commit("First", "services: {a: {image: 'lab/app:1', network_mode: none}}");
      stack.up();
      stack.sh("seq 999 | tee ../.driftline/{history.db,preferences.json,approvals}");
      state.makeReadOnly();
      Files.writeString(
          home.resolve("driftline.yaml"),
          """
          version: 1
          hosts: {flaky: '%s', open: '%s'}
          sources: {infra: {git: infra, ref: main}}
          stacks: {%s: {source: infra, hosts: [flaky, open]}}
          """
              .formatted(proxy.url(), tcp.url(), stack.name));

      try (Driver window =
          new Driver(FleetOpener.workspace(stack.computer(), null), stack.computer())) {
        window.robot.interact(() -> window.shell.models().overview().search().set(stack.name));
        window.seesRow("In sync", "flaky", stack.name);
        window.seesRow("No TLS", "open");

        proxy.follow(exchange -> exchange.answer(200, "{\"starting\": true}")).cutConnections();
        window.seesRow("Unknown", "flaky", stack.name);
        stack.sh("docker update --restart always $P-a-1");
        window.seesRow("Drifted", "open", stack.name);
        assertThat(window.text("#tree")).contains("unreachable");

        proxy.follow(EngineProxy.Exchange::pass).cutConnections();
        window.seesRow("Drifted", "flaky", stack.name);
        window.sees("#age", "Live");
        window.click("History");
        window.sees(".root", "it is damaged");
      }
    }
  }
}
