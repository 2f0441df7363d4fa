package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.Computer;
import dev.driftline.desired.workspace.Preferences;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.event.EventHandler;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.TreeTableCell;
import javafx.scene.control.TreeTableView;
import javafx.scene.input.MouseEvent;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.robot.Motion;
import org.testfx.util.WaitForAsyncUtils;

/** Opens the real window, and works it as an operator would: by pointer and keys. */
final class Driver implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(Integer.getInteger("patience", 90));
  private static final int ATTEMPTS = 5;

  final FxRobot robot = new FxRobot();
  final Stage stage;
  final Shell shell;
  private final List<Throwable> uncaught = new CopyOnWriteArrayList<>();
  private final ExecutorService background = Window.workers();

  Driver(FleetOpener opener, Computer computer) {
    this(opener, computer, 1280, 720);
  }

  Driver(FleetOpener opener, Computer computer, int width, int height) {
    try {
      FxToolkit.registerPrimaryStage();
    } catch (TimeoutException e) {
      throw new AssertionError(e);
    }
    stage = onWindow(Stage::new);
    shell =
        onWindow(() -> {
          Thread.currentThread()
              .setUncaughtExceptionHandler((thread, fault) -> uncaught.add(fault));
          Threads threads = new Threads(background, Platform::runLater);
          Models models = Models.of(opener, threads, computer);
          models.fleet().refresh();
          Shell opened = new Shell(stage, models, threads, computer, Preferences.load(computer));
          stage.setX(0);
          stage.setY(0);
          opened.show(width, height);
          return opened;
        });
    robot.targetWindow(stage);
    until("the first read ends", () -> !shell.models().fleet().reading().getValue());
  }

  /** A computer with no workspace, and no engine at its default address. */
  static Computer bareComputer(Path home) {
    return new Computer(
        Map.of(
            "DOCKER_HOST",
            "unix://" + home.resolve("none.sock"),
            "DRIFTLINE_HOME",
            home.resolve("state").toString()),
        home,
        home);
  }

  static <T> T onWindow(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Platform.runLater(task);
    try {
      return task.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      throw new AssertionError(e);
    }
  }

  void until(String what, Callable<Boolean> condition) {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!onceLaidOut(condition)) {
      if (Instant.now().isAfter(deadline)) {
        throw new AssertionError(
            "Waited in vain until " + what + ". The window says:\n" + text(".root"));
      }
      WaitForAsyncUtils.sleep(40, TimeUnit.MILLISECONDS);
    }
  }

  void sees(String selector, String words) {
    until(selector + " shows " + words, () -> textNow(selector).contains(words));
  }

  /** The visible words under a selector, one control's to a line. */
  String text(String selector) {
    return onceLaidOut(() -> textNow(selector));
  }

  /** Clicks the enabled button or link that has this text, or this {@code #id}. */
  void click(String textOrId) {
    clickOn(
        textOrId,
        node ->
            !node.isDisabled()
                && (textOrId.equals("#" + node.getId())
                    || (node instanceof ButtonBase button && textOrId.equals(button.getText()))));
  }

  void clickLabel(String text) {
    clickOn(text, node -> node instanceof Label label && text.equals(label.getText()));
  }

  void select(String... path) {
    until("the tree has " + List.of(path), () -> row(path).isPresent());
    Predicate<Node> cellOfRow =
        node ->
            node instanceof TreeTableCell<?, ?> cell
                && cell.getItem() instanceof Subject subject
                && subject.path().equals(List.of(path))
                && cell.getTableColumn().getText().equals("Actual");
    // A cell is not told that it was missed, as when its row has moved.
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      clickOn("row " + List.of(path), cellOfRow);
      if (onceLaidOut(() -> shell.models().selection().path().get().equals(List.of(path)))) {
        return;
      }
      WaitForAsyncUtils.sleep(1, TimeUnit.SECONDS); // or the next click would be a double one
    }
    throw new AssertionError(
        "Could not select " + List.of(path) + ". The window says:\n" + text(".root"));
  }

  /** Waits until a row reads so to a screen reader. */
  void seesRow(String words, String... path) {
    until(
        List.of(path) + " reads " + words,
        () -> row(path).filter(spoken -> spoken.contains(words)).isPresent());
  }

  void askToClose() {
    robot.interact(() -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
  }

  TreeTableView<?> tree() {
    return (TreeTableView<?>) stage.getScene().lookup("#tree");
  }

  @Override
  public void close() {
    robot.interact(() -> {
      shell.models().fleet().close();
      stage.hide();
    });
    background.shutdown();
    try {
      background.awaitTermination(
          2, TimeUnit.SECONDS); // a fleet writes to the state folder as it closes
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    assertThat(uncaught).as("faults on the window's thread").isEmpty();
  }

  private Optional<String> row(String... path) {
    return visible(stage.getScene().getRoot())
        .filter(node ->
            node instanceof TreeTableCell<?, ?> cell
                && !cell.isEmpty()
                && cell.getItem() instanceof Subject subject
                && subject.path().equals(List.of(path)))
        .map(Node::getAccessibleText)
        .findFirst();
  }

  /** A live refresh can move or replace a control under the pointer, and the click then misses. */
  private void clickOn(String what, Predicate<Node> wanted) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (tryClick(what, wanted)) {
        return;
      }
    }
    throw new AssertionError("Could not click " + what + ". The window says:\n" + text(".root"));
  }

  private boolean tryClick(String what, Predicate<Node> wanted) {
    AtomicReference<Node> found = new AtomicReference<>();
    until(
        what + " can be clicked",
        () -> {
          found.set(visible(stage.getScene().getRoot()).filter(wanted).findFirst().orElse(null));
          return found.get() != null;
        });
    Node node = found.get();
    // A button acts on release, and only if it is still the one that was pressed.
    AtomicBoolean hit = new AtomicBoolean(!(node instanceof ButtonBase));
    EventHandler<MouseEvent> watcher =
        event -> hit.set(!(node instanceof ButtonBase button) || button.isArmed());
    robot.interact(() -> node.addEventFilter(MouseEvent.MOUSE_RELEASED, watcher));
    try {
      robot.clickOn(node, Motion.DIRECT);
    } catch (RuntimeException e) {
      if (onWindow(() -> node.getScene() != null)) {
        throw e;
      }
      return false;
    }
    robot.interact(() -> node.removeEventFilter(MouseEvent.MOUSE_RELEASED, watcher));
    return hit.get();
  }

  private <T> T onceLaidOut(Callable<T> look) {
    return onWindow(() -> {
      layOut();
      return look.call();
    });
  }

  private void layOut() {
    if (stage.isShowing()) {
      stage.getScene().getRoot().applyCss();
      stage.getScene().getRoot().layout();
    }
  }

  private String textNow(String selector) {
    return stage.getScene().getRoot().lookupAll(selector).stream()
        .flatMap(Driver::visible)
        .map(node ->
            node instanceof TextFlow flow
                ? flow.getChildren().stream()
                    .map(part -> part instanceof Text text ? text.getText() : "")
                    .collect(Collectors.joining())
                : (node instanceof Labeled labeled ? labeled.getText() : null))
        .filter(Objects::nonNull)
        .collect(Collectors.joining("\n"));
  }

  private static Stream<Node> visible(Node node) {
    if (!node.isVisible()) {
      return Stream.empty();
    }
    Stream<Node> below =
        node instanceof Parent parent
            ? parent.getChildrenUnmodifiable().stream().flatMap(Driver::visible)
            : Stream.empty();
    return Stream.concat(Stream.of(node), below);
  }
}
