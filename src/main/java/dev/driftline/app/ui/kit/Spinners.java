package dev.driftline.app.ui.kit;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.util.Subscription;

/**
 * Turns every icon of waiting, in step, for as long as one can be seen. An animation would redraw
 * sixty times a second, even in a cell that a table has set aside.
 */
final class Spinners {
  private static final int DEGREES = 15;
  private static final Executor NEXT_STEP =
      CompletableFuture.delayedExecutor(80, TimeUnit.MILLISECONDS, Platform::runLater);
  private static final Set<Node> ALL = Collections.newSetFromMap(new WeakHashMap<>());
  private static boolean running;
  private static int angle;

  private Spinners() {}

  static Subscription turn(Node icon) {
    ALL.add(icon);
    return icon.sceneProperty()
        .subscribe(_ -> start())
        .and(() -> {
          ALL.remove(icon);
          icon.setRotate(0);
        });
  }

  private static void start() {
    if (!running) {
      running = true;
      NEXT_STEP.execute(Spinners::step);
    }
  }

  private static void step() {
    running = false;
    angle = (angle + DEGREES) % 360;
    for (Node icon : ALL) {
      if (isSeen(icon)) {
        icon.setRotate(angle);
        start();
      }
    }
  }

  private static boolean isSeen(Node icon) {
    for (Node node = icon; node != null; node = node.getParent()) {
      if (!node.isVisible()) {
        return false;
      }
    }
    Scene scene = icon.getScene();
    return scene != null && scene.getWindow() != null && scene.getWindow().isShowing();
  }
}
