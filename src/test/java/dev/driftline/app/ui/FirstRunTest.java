package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.base.Computer;
import dev.driftline.desired.workspace.Preferences;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the window shows to someone who has set nothing up. */
class FirstRunTest {
  @TempDir Path home;

  @Test
  void withNoEngineItOffersTheDemoWherePlansCanBeReadButNotApplied() {
    Computer computer = Driver.bareComputer(home);
    try (Driver window = new Driver(FleetOpener.workspace(computer, null), computer)) {
      window.sees(".empty-state", "No engine answers");
      window.click("#connect");
      window.sees("#connect-form", "Tick a host");
      window.click("Open the demo fleet");
      window.sees("#banner", "Demo fleet");
      window.seesRow("Different tag", "atlas", "shop", "web");
      window.seesRow("Orphan", "atlas", "shop", "newsletter");
      window.seesRow("Moved tag", "birch", "monitoring", "prometheus");
      window.seesRow("Varies by host", "atlas", "proxy");

      window.seesRow("Partly up", "atlas", "shop");
      window.sees(".sidebar", "Files on birch");
      window.click("#sync-all-stacks");
      window.sees("#batch", "shop on atlas");
      window.click("Cancel");

      window.select("atlas", "shop", "cache");
      window.sees("#detail", "no registry means docker.io");
      window.sees("#detail", "Both mean docker.io/library/redis:7");

      window.select("atlas", "shop");
      window.click("#sync");
      window.sees("#plan", "shop-web-1");
      assertThat(window.text(".steps")).doesNotContain("newsletter");
      window.click("Remove orphans");
      window.sees(".steps", "shop-newsletter-1");
      assertThat(Driver.onWindow(() -> window.stage.getScene().lookup("#apply").isDisabled()))
          .isTrue();

      window.click("Leave the demo");
      window.sees(".empty-state", "Welcome to Driftline");
      assertThat(Preferences.load(computer).lastWorkspace()).isEmpty();
    }
  }

  @Test
  void aBrokenWorkspaceShowsItsLineAndOpensOnceMended() throws IOException {
    Computer computer = Driver.bareComputer(home);
    Path file = Files.writeString(home.resolve("driftline.yaml"), "version: 1\nhots: {}\n");
    try (Driver window = new Driver(FleetOpener.workspace(computer, null), computer)) {
      window.sees(".empty-state", "driftline.yaml:2");
      Files.writeString(file, "version: 1\nhosts: {}\n");
      window.sees("#tree", "No hosts yet");
      window.until(
          "it is remembered",
          () -> Preferences.load(computer).lastWorkspace().equals(Optional.of(file)));
    }
  }
}
