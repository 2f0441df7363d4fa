package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.base.Computer;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import dev.driftline.lab.RegistryProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpdatesWindowTest {
  @TempDir Path home;

  @Test
  @EngineTest
  void upgradesAStackOnTwoHostsAndUndoesThatWithItsData() throws IOException {
    Lab lab = Lab.get();
    String name = lab.project("up");
    String repository = Lab.REGISTRY + "/" + name;
    String compose =
        """
        services:
          db: {image: "%s:${TAG}", network_mode: none, volumes: ["data:/data"]}
        volumes: {data: {}}
        """
            .formatted(repository);
    Path folder = Files.createDirectories(home.resolve(name));
    Files.writeString(folder.resolve("compose.yaml"), compose);
    Files.writeString(folder.resolve(".env"), "TAG=1.0 # the database\n");
    Files.writeString(
        home.resolve("driftline.yaml"),
        "version: 1\nhosts: {near: '%s', far: '%s'}\nstacks:\n  %s: {path: %3$s, hosts: [near, far]}\n"
            .formatted(lab.url("h1"), lab.url("h2"), name));
    lab.sh(
        "h3",
        RegistryProxy.publish(1, repository + ":1.0", "LABEL a=1")
            + RegistryProxy.publish(2, repository + ":1.1", "LABEL a=1")
            + RegistryProxy.publish(2, repository + ":2.0", "LABEL a=2"));
    List<String> hosts = List.of("h1", "h2");
    String inside = "docker exec " + name + "-db-1 sh -c ";
    Supplier<List<String>> state =
        () ->
            hosts.stream()
                .map(host -> lab.sh(host, inside + "'echo $APP_VERSION $(cat /data/row)'"))
                .toList();
    try (RegistryProxy proxy = new RegistryProxy(Lab.REGISTRY)) {
      hosts.forEach(host ->
          lab.sh(host, folder, "docker-compose up -d; " + inside + "'echo old >/data/row'"));
      Computer computer = proxy.on(lab.computer(home).with("DRIFTLINE_SETTLE_SECONDS", "0"));
      try (Driver window = new Driver(FleetOpener.workspace(computer, null), computer)) {
        window.click("Updates");
        window.click("Check now");
        window.sees("#update-rows", name + " on far, near");
        window.sees("#update-rows", "Minor 1.1\nMajor 2.0");

        window.click("Rules…");
        window.robot.interact(
            () -> window.robot.lookup("#skip").queryAs(TextField.class).setText("2.0"));
        window.click("Save");
        window.until(
            "2.0 is skipped",
            () ->
                window.robot.lookup("Major 2.0").queryAll().stream()
                    .noneMatch(node -> node.getScene() != null && node.getParent() != null));
        assertThat(home.resolve("driftline.yaml")).content().contains("skip: [\"2.0\"]");

        window.click("Minor 1.1");
        window.click("#upgrade-ticked");
        window.sees("#upgrade", "APP_VERSION: 1 → 2");
        window.click("Write and plan");
        window.sees("#batch", "Backup");
        assertThat(folder.resolve(".env")).hasContent("TAG=1.1 # the database");
        assertThat(state.get()).containsExactly("1 old", "1 old");
        window.click("Apply 2 plans");
        window.sees("#batch-summary", "Finished: 2 stacks synced.");
        window.sees("#update-rows", "Current");
        assertThat(state.get()).containsExactly("2 old", "2 old");

        hosts.forEach(host -> lab.sh(host, inside + "'echo migrated >/data/row'"));
        Files.writeString(folder.resolve(".env"), "OTHER=1\n", StandardOpenOption.APPEND);
        window.click("Undo…");
        window.click("Also restore the data from before the upgrade");
        window.click("Plan the undo");
        window.click("Apply 2 plans");
        window.sees("#upgrade-notes", "The upgrade is undone");
        assertThat(state.get()).containsExactly("1 old", "1 old");
        assertThat(folder.resolve(".env")).hasContent("TAG=1.0 # the database\nOTHER=1");

        window.sees("#update-rows", "Minor 1.1");
        window.click("Stacks");
        window.click("#filter-update-available");
        window.seesRow("In sync, Healthy, Update available", "near", name);
        window.seesRow("In sync, Healthy, Update available", "far", name);
      }
    } finally {
      hosts.forEach(host -> lab.clean(host, name));
    }
  }

  @Test
  void theDemoShowsOffersAndPreviewsThemAndChangesNothing() {
    Computer computer = Driver.bareComputer(home);
    try (Driver window = new Driver(FleetOpener.demo(computer), computer)) {
      window.click("Updates");
      window.click("Major 2.0");
      window.click("Rebuilt");
      window.click("#upgrade-ticked");
      window.sees("#upgrade", "May break\nIt runs as another user");
      assertThat(window.text("#upgrade"))
          .contains(
              "caddy:2, rebuilt",
              "+    image: example/chat:2.0",
              "Release notes on git.example.com");
      assertThat(window.robot.lookup("#write-upgrade").queryButton().isDisabled()).isTrue();
      assertThat(home.resolve("state/updates")).doesNotExist();
    }
  }
}
