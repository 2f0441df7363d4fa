package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.setup.DesktopEnvironment;
import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.base.Computer;
import dev.driftline.fleet.HostStack;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
class OnboardingTest {
  private static final String PASSPHRASE = "CANARY-71";

  @TempDir Path home;

  @Test
  void fromNothingToAVerdictOverSshWithNoYamlTyped() throws IOException {
    try (TestStack stack =
        new TestStack(home, "services: {web: {image: 'lab/app:1', environment: {MODE: safe}}}")) {
      stack
          .write("prod.yaml", "services: {web: {hostname: front}}")
          .sh("docker-compose -f compose.yaml -f prod.yaml up -d");
      stack.edit("safe", "debug");
      try (DesktopEnvironment desktop = new DesktopEnvironment(computerWithALockedKey(stack));
          Driver window =
              new Driver(FleetOpener.workspace(desktop.computer(), null), desktop.computer())) {
        desktop.askThrough(window.shell.setup());
        window.click("Add a host…");
        window.click("edge");
        window.click("Test connection");
        window.sees(".sheet", "SHA256:");
        window.click("Trust and connect");
        answer(window, "wrong");
        window.sees(".sheet", "did not accept");
        answer(window, PASSPHRASE);
        window.until(
            "the test ends",
            () -> !window.stage.getScene().lookup(".sheet .button.accent").isDisabled());
        window.click("Test connection"); // asks nothing this time, however long the answers took
        window.sees(".sheet", "h1 runs Docker");
        window.click("Compare each Compose project there with its files on the host");
        window.click("Add host");
        window.click("Workspace");
        window.click("Add compose files…");

        type(window, "#source-location", home.toString());
        window.robot.type(KeyCode.ENTER);
        window.sees(".proposals", "Runs on edge. It was deployed from this very folder.");
        window.sees(".proposals", "compose.yaml + prod.yaml");
        window.click("Save");
        window.seesRow("Drifted", "edge", stack.name);

        window.click("Workspace");
        window.sees(".setup-page", "ssh://edge");
        window.click("Remove…");
        window.click("Remove it");
        window.sees(".setup-page", "No stack yet");
      }
      assertThat(Files.readString(home.resolve(".ssh/known_hosts"))).contains("ssh-ed25519");
      assertThat(stack.sh("grep -rl " + PASSPHRASE + " .. || true")).isEmpty();
      assertThat(stack.containers()).containsExactly("web-1");
    }
  }

  @Test
  void aHostKeyThatIsNotTrustedIsNotStored() throws IOException {
    try (TestStack stack = new TestStack(home, "");
        DesktopEnvironment desktop = new DesktopEnvironment(computerWithALockedKey(stack));
        Driver window =
            new Driver(FleetOpener.workspace(desktop.computer(), null), desktop.computer())) {
      desktop.askThrough(window.shell.setup());
      window.click("Add a host…");
      type(window, "#host-address", "edge");
      window.click("Test connection");
      window.sees(".sheet", "Trust this host?");
      window.click("Cancel");
      window.sees(".sheet", "That did not work");
      assertThat(home.resolve(".ssh/known_hosts")).doesNotExist();
    }
  }

  private static void answer(Driver window, String text) {
    type(window, "#ssh-secret", text);
    window.robot.type(KeyCode.ENTER);
  }

  private static void type(Driver window, String id, String text) {
    window.until(id + " appears", () -> window.stage.getScene().lookup(id) != null);
    window.robot.interact(() -> ((TextField) window.stage.getScene().lookup(id)).setText(text));
  }

  /** It has no engine of its own, and knows h1 only as an alias in ssh's configuration. */
  private Computer computerWithALockedKey(TestStack stack) throws IOException {
    Path ssh = Files.createDirectories(home.resolve(".ssh"));
    stack.sh(
        "cp %s/id_ed25519 ../.ssh/key; ssh-keygen -q -p -P '' -N %s -f ../.ssh/key"
            .formatted(stack.lab.folder(), PASSPHRASE));
    Files.writeString(
        ssh.resolve("config"),
        "Host edge\n  HostName 10.77.0.2\n  IdentityFile %s/key\n  UserKnownHostsFile %s/known_hosts\n"
            .formatted(ssh, ssh));
    Lab.script(
        home.resolve("bin/ssh"),
        "exec %s /usr/bin/ssh -F '%s/config' \"$@\"".formatted(stack.lab.inside(), ssh));
    return Driver.bareComputer(home).with("PATH", home.resolve("bin").toString());
  }

  @Test
  void threeClicksLeadFromNothingToVerdictsOnTwoSshHosts() throws IOException {
    String compose =
        "services: {web: {image: 'lab/app:1', stop_grace_period: 0s, network_mode: none, hostname: old}}";
    try (HostStack one = new HostStack(home, "h1", compose).up();
        HostStack two = new HostStack(home, "h2", compose).up()) {
      Files.writeString(
          Files.createDirectories(home.resolve(".ssh")).resolve("config"), "Host h1 h2 other\n");
      Computer computer = one.computer().with("DOCKER_HOST", "unix://" + home.resolve("none.sock"));
      two.write("compose.yaml", compose.replace("old", "new"));
      try (Driver window = new Driver(FleetOpener.workspace(computer, null), computer)) {
        window.click("h1");
        window.click("h2");
        window.click("Connect");

        window.seesRow("In sync", "h1", one.name);
        window.seesRow("Drifted", "h2", two.name);
        assertThat(Driver.onWindow(window.stage::getTitle)).isEqualTo("Driftline");
        window.sees(".sidebar", "Files on h2");

        one.write("compose.yaml", compose.replace("old", "new"));
        window.seesRow("Drifted", "h1", one.name);
      }
    }
  }

  @Test
  void stacksAreFoundInAFolderOfAHostAndADeclaredHostStaysTicked() {
    String compose =
        "services: {web: {image: 'lab/app:1', stop_grace_period: 0s, network_mode: none}}";
    try (HostStack there = new HostStack(home, "h2", compose).up();
        TestStack here = new TestStack(home, compose).up();
        Driver window =
            new Driver(
                FleetOpener.workspace(
                    there.computer(),
                    there.workspace(
                        "hosts: {h1: '%s', h2: 'ssh://h2'}\nstacks: {%s: {path: %2$s, hosts: [h2]}}"
                            .formatted(here.lab.url("h1"), here.name))),
                there.computer())) {
      window.click("Workspace");
      window.click("Add compose files…");
      type(window, "#source-location", home.toString());
      window.robot.type(KeyCode.ENTER);
      window.sees(".proposals", "Declared on h2. Runs on h1.");
      assertThat(
              Driver.onWindow(() ->
                  window.stage.getScene().getRoot().lookupAll(".ticks .check-box").stream()
                      .map(box -> ((CheckBox) box).isSelected())
                      .toList()))
          .containsExactly(true, true);
      window.click("Cancel");

      window.click("Add compose files…");
      type(window, "#source-location", "h2:" + there.folder);
      window.robot.type(KeyCode.ENTER);
      window.sees(".proposals", "Runs on h2. It was deployed from this very folder.");
      window.robot.type(KeyCode.ENTER);
      window.seesRow("In sync", "h2", there.name);
    }
  }
}
