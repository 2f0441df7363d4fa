package dev.driftline.app.ui;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.base.Computer;
import dev.driftline.base.Log;
import java.nio.file.Path;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComfortsTest {
  @TempDir Path home;

  @Test
  void thePaletteReachesRowsAndCommandsByKeysAlone() {
    try (Driver window = demo()) {
      palette(window, "atlas shop web");
      window.sees("#detail", "Service in atlas / shop\nweb");

      palette(window, "copy the name");
      window.until("it is copied", () -> "web".equals(Clipboard.getSystemClipboard().getString()));

      palette(window, "inspect");
      window.sees("#text-sheet", "\"Id\":");
      window.robot.type(KeyCode.ESCAPE);

      palette(window, "about");
      window.sees("#about", "Driftline");
    }
  }

  @Test
  void theViewIsRemembered() {
    try (Driver window = demo()) {
      window.click("Matrix");
      window.sees("#matrix", "shop");
    }
    try (Driver window = demo()) {
      window.sees("#matrix", "shop");
    }
  }

  @Test
  void helpOpensTheLog() {
    Log.open(home.resolve("logs"));
    Log.recordEverything();
    try (Driver window = demo()) {
      window.seesRow("shop", "atlas", "shop");
      palette(window, "open the log");
      window.sees("#text-sheet", "driftline-0.log");
      window.robot.write("shop on atlas: verdict");
      window.sees("#text-sheet", "shop on atlas: verdict drifted, stopped");
    } finally {
      Log.close();
    }
  }

  private Driver demo() {
    Computer computer = Driver.bareComputer(home);
    return new Driver(FleetOpener.demo(computer), computer);
  }

  private static void palette(Driver window, String typed) {
    window.robot.push(KeyCode.SHORTCUT, KeyCode.K);
    window.sees("#palette", "Refresh");
    window.robot.write(typed).type(KeyCode.ENTER);
    window.until("the palette closes", () -> window.stage.getScene().lookup("#palette") == null);
  }
}
