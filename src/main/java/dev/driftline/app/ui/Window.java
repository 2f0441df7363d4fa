package dev.driftline.app.ui;

import dev.driftline.app.ui.setup.DesktopEnvironment;
import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.state.WorkspaceOpener;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Faults;
import dev.driftline.base.Log;
import dev.driftline.desired.workspace.Preferences;
import dev.driftline.desired.workspace.SourceAccess;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Opens Driftline's window. */
public final class Window {
  /** Held here, as the logging system forgets a logger, and its filter, that nobody refers to. */
  private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

  /** With fewer, reading the hosts while the window is built would hold up its first frame. */
  private static final int CORES_FOR_BOTH = 4;

  private Window() {}

  /** Blocks until the window is closed. */
  public static void open(
      Computer computer, @Nullable Path workspaceFile, boolean demo, SourceAccess access) {
    Log.recordEverything();
    Log.debug(
        "the window opens: Driftline {}, Java {}, {}",
        Window.class.getPackage().getImplementationVersion(),
        Runtime.version().toString(),
        System.getProperty("os.name"));
    try (DesktopEnvironment desktop = new DesktopEnvironment(computer)) {
      open(
          desktop,
          demo
              ? FleetOpener.demo(computer)
              : new WorkspaceOpener(
                  desktop.computer(), workspaceFile, access.on(desktop.computer())));
    }
  }

  private static void open(DesktopEnvironment desktop, FleetOpener opener) {
    Computer computer = desktop.computer();
    Preferences preferences = Preferences.load(computer);

    ExecutorService background = workers();
    StartupExecutor ui = new StartupExecutor();
    Threads threads = new Threads(background, ui);
    CompletableFuture<Boolean> mayRead = new CompletableFuture<>();
    if (Runtime.getRuntime().availableProcessors() >= CORES_FOR_BOTH) {
      mayRead.complete(true);
    }
    CompletableFuture<Models> models =
        CompletableFuture.supplyAsync(
            () -> {
              Models made = Models.of(opener, threads, computer);
              ui.execute(() -> made.fleet().refreshAfter(mayRead));
              return made;
            },
            background);
    CompletableFuture<Boolean> closed = new CompletableFuture<>();
    start(() -> {
      try {
        Stage stage = new Stage();
        Models ready = models.join();
        ui.toolkitStarted();
        Thread.setDefaultUncaughtExceptionHandler((_, fault) -> {
          String message = Faults.describe(fault);
          ui.execute(() -> ready.fleet().notice().set(message));
        });
        Shell shell = new Shell(stage, ready, threads, computer, preferences);
        desktop.askThrough(shell.setup());
        stage.setOnHidden(event -> {
          shell.models().fleet().close();
          closed.complete(true);
        });
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        shell.show(Math.min(1440, screen.getWidth()), Math.min(900, screen.getHeight() - 40));
        afterFirstFrame(() -> mayRead.complete(true));
      } catch (RuntimeException | Error failure) {
        closed.completeExceptionally(failure);
      }
    });
    try {
      closed.join();
      awaitBriefly(background);
    } finally {
      Platform.exit();
    }
  }

  /** The third pulse comes only once the first one's frame has been drawn. */
  private static void afterFirstFrame(Runnable action) {
    new AnimationTimer() {
      private int pulses;

      @Override
      public void handle(long now) {
        if (++pulses == 3) {
          stop();
          action.run();
        }
      }
    }.start();
  }

  /** As many threads as there are waits. Work that comes after the window closed is dropped. */
  static ExecutorService workers() {
    return new ThreadPoolExecutor(
        0,
        Integer.MAX_VALUE,
        1,
        TimeUnit.MINUTES,
        new SynchronousQueue<>(),
        Thread.ofPlatform().name("window-work-", 1).daemon().factory(),
        new ThreadPoolExecutor.DiscardPolicy());
  }

  static void start(Runnable first) {
    // JavaFX works from the class path, but warns at each start that it prefers the module path.
    JAVAFX_LOG.setFilter(entry ->
        !String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration"));
    try {
      Platform.startup(first);
    } catch (UnsupportedOperationException failure) {
      throw new DriftlineException(
          "The window cannot open: "
              + failure.getMessage()
              + ". Without a desktop, use the commands; \"driftline --help\" lists them.",
          failure);
    }
  }

  /** Lets the fleet close its connections, without waiting out a host that does not answer. */
  private static void awaitBriefly(ExecutorService background) {
    background.shutdown();
    try {
      background.awaitTermination(2, TimeUnit.SECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
