package dev.driftline.app.ui;

import dev.driftline.app.ui.setup.DesktopEnvironment;
import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.app.ui.state.LastKnown;
import dev.driftline.app.ui.state.LastSeen;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.Computer;
import dev.driftline.desired.workspace.Preferences;
import dev.driftline.desired.workspace.StateFolder;
import dev.driftline.fleet.Fleet;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.stage.Stage;

/**
 * Goes through the window once, on the demo's hosts and stacks and without a display, so that a
 * start-up cache can record the classes that it needs. It must be the JVM's first use of JavaFX.
 */
public final class WindowTraining {
  private static final Duration LIMIT = Duration.ofMinutes(2);

  private final Stage stage = new Stage();
  private final Models models;
  private final Queue<Runnable> steps = new ArrayDeque<>();

  private WindowTraining(Computer computer, CompletableFuture<Boolean> done) {
    Threads threads = new Threads(Runnable::run, Platform::runLater);
    models = Models.of(FleetOpener.demo(computer), threads, computer);
    new Shell(stage, models, threads, computer, Preferences.load(computer)).show(1440, 900);
    steps.add(models.fleet()::refresh);
    steps.add(() -> remember(computer));
    steps.add(() -> models.overview().search().set("shop"));
    steps.add(models.overview()::clearFilters);
    for (List<String> row :
        List.of(List.of("cedar"), List.of("birch", "wiki"), List.of("atlas", "shop", "web"))) {
      steps.add(() -> models.selection().path().set(row));
    }
    steps.add(() -> models.detail().plan(false));
    steps.add(models.sync()::dismiss);
    for (Node tab : stage.getScene().getRoot().lookupAll(".view-tab")) {
      steps.add(((ButtonBase) tab)::fire);
    }
    steps.add(() -> done.complete(true));
    stage.getScene().addPostLayoutPulseListener(() -> Platform.runLater(this::step));
    Platform.requestNextPulse();
  }

  /** Leaves the window open, as closing it would store its layout. The caller ends the JVM. */
  public static void run(Computer computer) {
    new DesktopEnvironment(computer).close();
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    Window.start(() -> {
      Thread.currentThread()
          .setUncaughtExceptionHandler((_, failure) -> done.completeExceptionally(failure));
      new WindowTraining(computer, done);
    });
    done.orTimeout(LIMIT.toSeconds(), TimeUnit.SECONDS).join();
  }

  /** The demo's own verdicts are never kept, but each real start reads some. */
  private void remember(Computer computer) {
    Fleet demo = models.fleet().fleet().getValue();
    if (demo != null) {
      LastKnown verdicts = new LastKnown(StateFolder.of(computer), demo.workspace());
      verdicts.write(models.fleet().hosts().getValue());
      verdicts.read().values().forEach(LastSeen::age);
    }
  }

  private void step() {
    Runnable next = steps.poll();
    if (next != null) {
      next.run();
      Platform.requestNextPulse();
    }
  }
}
