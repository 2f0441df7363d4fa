package dev.driftline.bench;

import dev.driftline.app.ui.Window;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.base.Computer;
import dev.driftline.desired.workspace.SourceAccess;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableView;

/** The product's window in this JVM, seen and worked through its controls alone. */
final class OpenWindow {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final Map<String, Labeled> counts = new HashMap<>();
  private Scene scene;
  private TreeTableView<?> tree;

  /** Returns once the toolkit runs. */
  OpenWindow(Path workspace) throws InterruptedException {
    Computer computer = Computer.current();
    Thread.ofPlatform()
        .daemon()
        .start(() -> Window.open(computer, workspace, false, SourceAccess.of(computer, false)));
    while (true) {
      try {
        Platform.runLater(() -> {});
        return;
      } catch (IllegalStateException notYet) {
        Thread.sleep(10);
      }
    }
  }

  /** For a main method, whose JVM the window would keep alive. */
  static void thenExit(Samples.Job job) {
    try {
      job.run();
      Runtime.getRuntime().exit(0);
    } catch (Exception | OutOfMemoryError e) {
      e.printStackTrace();
      Runtime.getRuntime().exit(1);
    }
  }

  <T> T ask(Callable<T> question) throws Exception {
    FutureTask<T> task = new FutureTask<>(question);
    Platform.runLater(task);
    return task.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
  }

  /** Returns when the result has been laid out for a frame. */
  void act(Runnable action) throws Exception {
    CompletableFuture<Boolean> laidOut = new CompletableFuture<>();
    Runnable listener = () -> laidOut.complete(true);
    ask(() -> {
      action.run();
      scene.addPostLayoutPulseListener(listener);
      Platform.requestNextPulse();
      return true;
    });
    laidOut.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    Platform.runLater(() -> scene.removePostLayoutPulseListener(listener));
  }

  /** Returns when the condition holds, and that has been laid out for a frame. */
  void until(Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!ask(condition)) {
      if (System.nanoTime() > deadline) {
        throw new IllegalStateException("The window did not get there in " + PATIENCE);
      }
      Thread.sleep(4);
    }
    act(() -> {});
  }

  void awaitFirstFrame() throws Exception {
    until(() -> {
      scene =
          javafx.stage.Window.getWindows().stream().map(w -> w.getScene()).findFirst().orElse(null);
      return scene != null && find("#tree") != null;
    });
    tree = (TreeTableView<?>) ask(() -> find("#tree"));
  }

  /** Presses Refresh, and waits until every host has answered. */
  void refresh() throws Exception {
    List<Subject.OfHost> before = ask(this::hosts);
    ask(() -> {
      press("#refresh");
      return true;
    });
    Subject.OfHost last = before.getLast();
    until(() -> !hosts().getLast().host().report().equals(last.host().report()) && isRead());
  }

  void press(String selector) {
    ((ButtonBase) find(selector)).fire();
  }

  void showView(String title) {
    scene.getRoot().lookupAll(".view-tab").stream()
        .map(ButtonBase.class::cast)
        .filter(tab -> tab.getText().equals(title))
        .findFirst()
        .orElseThrow()
        .fire();
  }

  Node find(String selector) {
    return scene.lookup(selector);
  }

  Stream<Node> findAll(String selector) {
    return scene.getRoot().lookupAll(selector).stream();
  }

  /** The number on a status filter, such as {@code drifted}. */
  int count(String status) {
    return Integer.parseInt(
        counts
            .computeIfAbsent(status, _ -> (Labeled) find("#filter-" + status).lookup(".count"))
            .getText());
  }

  /** The heap that is in use after a full collection, in megabytes. */
  static double liveHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6;
  }

  void awaitRead() throws Exception {
    until(this::isRead);
  }

  private boolean isRead() {
    List<Subject.OfHost> hosts = hosts();
    return !hosts.isEmpty() && hosts.stream().noneMatch(row -> row.host().reading());
  }

  private List<Subject.OfHost> hosts() {
    return tree.getRoot().getChildren().stream()
        .map(TreeItem::getValue)
        .map(Subject.OfHost.class::cast)
        .toList();
  }
}
