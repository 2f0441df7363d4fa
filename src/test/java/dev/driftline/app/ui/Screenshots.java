package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.base.Computer;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import javafx.geometry.Bounds;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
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
  private static final double SCALE = 1.5;
  private static final Rectangle2D WHOLE = top(850);

  @Test
  void drawIntoAssets(@TempDir Path home) throws IOException {
    Computer computer = Driver.bareComputer(home);
    try (Driver window = new Driver(FleetOpener.demo(computer), computer, 1360, 850)) {
      theme(window, Themes.Choice.LIGHT);
      window.select("atlas", "shop", "web");
      save(window, "window", WHOLE);
      window.select("birch", "wiki");
      save(window, "window-ownership", of(window, "#detail", 330));

      open(window, "Matrix", "shop");
      window.robot.clickOn(
          window
              .robot
              .from(window.robot.lookup("#matrix").queryParent())
              .lookup("proxy")
              .<Node>query());
      window.sees(".root", "image ID");
      save(window, "window-matrix", top(510));
      open(window, "History", "shop on atlas");
      save(window, "window-history", top(620));
      open(window, "Updates", "can be updated");
      save(window, "window-updates", top(560));
      open(window, "Hosts", "shop");
      WaitForAsyncUtils.sleep(16, TimeUnit.SECONDS); // until the charts are full
      save(window, "window-hosts", top(540));
      open(window, "DNS", "shop");
      save(window, "window-dns", top(610));
      open(window, "GPUs", "assistant");
      save(window, "window-gpus", top(480));
      window.click("Stacks");
      window.select("atlas", "shop");
      window.click("Logs");
      window.sees("#dock", "Sample lines");
      save(window, "window-logs", WHOLE);
      window.robot.type(KeyCode.ESCAPE);
      theme(window, Themes.Choice.DARK);
      window.select("atlas", "shop");
      window.click("#sync");
      window.sees("#plan", "shop-web-1");
      save(window, "window-plan", of(window, "#plan", 850));
    }
  }

  private static void open(Driver window, String view, String awaited) {
    window.click(view);
    window.sees(".root", awaited);
  }

  private static void theme(Driver window, Themes.Choice choice) {
    window.robot.interact(() -> window.shell.themes().choice().set(choice));
  }

  private static Rectangle2D of(Driver window, String selector, double mostHeight) {
    return Driver.onWindow(() -> {
      Node pane = window.stage.getScene().lookup(selector);
      Bounds at = pane.localToScene(pane.getLayoutBounds());
      return new Rectangle2D(
          at.getMinX(), at.getMinY(), at.getWidth(), Math.min(at.getHeight(), mostHeight));
    });
  }

  private static Rectangle2D top(int height) {
    return new Rectangle2D(0, 0, 1360, height);
  }

  private static void save(Driver window, String name, Rectangle2D part) throws IOException {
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
              new Rectangle2D(
                  part.getMinX() * SCALE,
                  part.getMinY() * SCALE,
                  part.getWidth() * SCALE,
                  part.getHeight() * SCALE));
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
