package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.base.Computer;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import dev.driftline.lab.RegistryProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The window on real engines, from a hand-made change to a host that is in sync again. */
@EngineTest
class WindowOnEnginesTest {
  private static final String COMPOSE =
      """
      services:
        web:
          image: lab/app:1
          restart: unless-stopped
          environment:
            MODE: safe
      """;

  private final Lab lab = Lab.get();
  private final String project = lab.project("window");
  @TempDir Path home;

  @BeforeEach
  void writeFiles() throws IOException {
    Files.writeString(
        Files.createDirectories(home.resolve("app")).resolve("compose.yaml"), COMPOSE);
  }

  @AfterEach
  void clean() {
    lab.clean("h1", project);
    lab.clean("h2", project);
  }

  @Test
  void findsAHandMadeChangeOverSshAndSyncsIt() throws IOException {
    writeWorkspace("near, far");
    deploy("h1");
    deploy("h2");
    String untouched = inspect("h1", "{{.Id}}");
    try (Driver window = open()) {
      window.seesRow("In sync", "far", project);
      lab.sh(
          "h2",
          home.resolve("app"),
          "sed s/safe/debug/ compose.yaml | docker-compose -p " + project + " -f - up -d");
      window.click("#refresh");
      window.seesRow("Drifted", "far", project);
      window.seesRow("In sync", "near", project);

      window.click("#filter-drifted");
      window.select("far", project, "web");
      window.sees(".field-card.differs", "environment.MODE\nDesired\nsafe\nActual\ndebug\n");
      window.sees(".field-card.differs", "compose.yaml:6\nSync recreates it");
      window.click("#filter-drifted");

      window.click("#sync");
      window.sees("#plan", "Recreate\n" + project + "-web-1");
      assertThat(inspect("h2", "{{.Config.Env}}")).contains("MODE=debug");
      window.click("#apply");
      window.sees("#outcome", "Finished");
      window.sees(".steps", "Done");
      window.seesRow("In sync", "far", project);
    }
    assertThat(inspect("h2", "{{.State.Status}} {{.Config.Env}}"))
        .startsWith("running")
        .contains("MODE=safe");
    assertThat(inspect("h1", "{{.Id}}")).isEqualTo(untouched);
  }

  @Test
  void showsAnotherManagerAndTakesOverWithoutARestart() throws IOException {
    Path workspace = writeWorkspace("near");

    Files.writeString(
        home.resolve("app/labels.yaml"), "services: {web: {labels: {coolify.managed: 'true'}}}");
    lab.sh(
        "h1",
        home.resolve("app"),
        "docker-compose -p " + project + " -f compose.yaml -f labels.yaml up -d");
    String managed = inspect("h1", "{{.Id}} {{.State.StartedAt}}");

    try (Driver window = open()) {
      window.seesRow("Ownership", "near", project);
      window.select("near", project);
      window.sees("#detail", "Coolify");
      window.click("Take over…");
      window.click("Take over");
      window.sees("#detail", "Taken over from Coolify");
    }
    assertThat(Workspaces.read(workspace, lab.computer(home)).stacks())
        .allMatch(StackConfig::takeOver);
    assertThat(inspect("h1", "{{.Id}} {{.State.StartedAt}}")).isEqualTo(managed);
  }

  @Test
  void withNoWorkspaceItShowsTheLocalEnginesStacksAndTheirOwners() {
    deploy("h1");
    try (Driver window = open()) {
      window.sees("#banner", "No workspace");
      window.select("local", project, "web");
      window.seesRow("In sync, Healthy", "local", project, "web");
      window.clickLabel("Owners");
      window.sees("#detail", "Owner\nCompose project " + project + "\nEvidence");
    }
  }

  @Test
  void findsANewerImageInTheRegistryAndPullsIt() throws IOException {
    String tag = Lab.REGISTRY + "/" + project + ":1";
    String publish = "docker tag lab/app:%s " + tag + "; docker push " + tag;
    Files.writeString(home.resolve("app/compose.yaml"), COMPOSE.replace("lab/app:1", tag));
    writeWorkspace("near");
    lab.sh("h1", publish.formatted(1));
    deploy("h1");
    lab.sh("h2", publish.formatted(2) + "; docker rmi " + tag);
    try (RegistryProxy proxy = new RegistryProxy(Lab.REGISTRY);
        Driver window = open(proxy.on(lab.computer(home)))) {
      window.click("Updates");
      window.click("Check now");
      window.sees("#updates-status", "1 of 1 image can be updated");
      window.click("Stacks");
      window.seesRow("In sync, Healthy, Update available", "near", project, "web");
      window.select("near", project, "web");
      window.click("Upgrade…");
      window.sees("#update-detail", "Rebuilt as");
      window.click("Upgrade…");
      window.click("Plan");
      window.click("#apply-batch");
      window.sees("#batch-summary", "Finished");
      window.sees("#update-rows", "Current");
    }
    assertThat(inspect("h1", "{{.Config.Env}}")).contains("APP_VERSION=2");
  }

  private Driver open() {
    return open(lab.computer(home));
  }

  /** Narrowed to this test's project, as the lab's hosts are shared. */
  private Driver open(Computer computer) {
    Driver window = new Driver(FleetOpener.workspace(computer, null), computer);
    window.robot.interact(() -> window.shell.models().overview().search().set(project));
    return window;
  }

  private Path writeWorkspace(String hosts) throws IOException {
    return Files.writeString(
        home.resolve("driftline.yaml"),
        """
        version: 1
        hosts:
          near: %s
          far: %s
        stacks:
          %s:
            path: app
            hosts: [%s]
        """
            .formatted(lab.url("h1"), lab.sshUrl("h2"), project, hosts));
  }

  private void deploy(String host) {
    lab.sh(host, home.resolve("app"), "docker-compose -p " + project + " up -d");
  }

  private String inspect(String host, String format) {
    return lab.sh(host, "docker inspect -f '" + format + "' " + project + "-web-1");
  }
}
