package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.base.Computer;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.input.KeyCode;
import javafx.scene.transform.Scale;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.util.WaitForAsyncUtils;

/** Draws the docs' pictures from the demo fleet: {@code ./mvnw -q test -Dtest=Screenshots}. */
class Screenshots {
  private static final double SCALE = 2;

  @Test
  void drawIntoAssets(@TempDir Path home) throws IOException {
    Computer computer = Driver.bareComputer(home);
    try (Driver window = new Driver(FleetOpener.demo(computer), computer, 1360, 850)) {
      theme(window, Themes.Choice.LIGHT);
      window.select("atlas", "shop", "web");
      save(window, "window");
      window.select("birch", "wiki");
      save(window, "window-ownership");
      for (String view : List.of("Matrix", "Hosts", "DNS", "GPUs")) {
        window.click(view);
        window.sees(".root", view.equals("GPUs") ? "assistant" : "shop");
        if (view.equals("Matrix")) {
          window.robot.clickOn(
              window
                  .robot
                  .from(window.robot.lookup("#matrix").queryParent())
                  .lookup("proxy")
                  .<javafx.scene.Node>query());
          window.sees(".root", "image ID");
        } else if (view.equals("Hosts")) {
          WaitForAsyncUtils.sleep(16, TimeUnit.SECONDS); // until the charts are full
        }
        save(window, "window-" + view.toLowerCase(Locale.ROOT));
      }
      window.click("Stacks");
      window.select("atlas", "shop");
      window.click("Logs");
      window.sees("#dock", "Sample lines");
      save(window, "window-logs");
      window.robot.type(KeyCode.ESCAPE);
      theme(window, Themes.Choice.DARK);
      window.select("atlas", "shop");
      window.click("#sync");
      window.sees("#plan", "shop-web-1");
      save(window, "window-plan");
    }
  }

  private static void theme(Driver window, Themes.Choice choice) {
    window.robot.interact(() -> window.shell.themes().choice().set(choice));
  }

  private static void save(Driver window, String name) throws IOException {
    WritableImage image =
        Driver.onWindow(() -> {
          SnapshotParameters parameters = new SnapshotParameters();
          parameters.setTransform(new Scale(SCALE, SCALE));
          Scene scene = window.stage.getScene();
          scene
              .getRoot()
              .lookupAll(".viewport")
              .forEach(node -> node.setCache(false)); // or it blurs
          parameters.setViewport(
              new Rectangle2D(0, 0, scene.getWidth() * SCALE, scene.getHeight() * SCALE));
          return scene.getRoot().snapshot(parameters, null);
        });
    int width = (int) image.getWidth();
    int height = (int) image.getHeight();
    int[] pixels = new int[width * height];
    image
        .getPixelReader()
        .getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
    BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    picture.setRGB(0, 0, width, height, pixels, 0, width);
    assertThat(ImageIO.write(picture, "png", Path.of("assets", name + ".png").toFile())).isTrue();
  }
}
