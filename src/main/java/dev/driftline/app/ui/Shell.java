package dev.driftline.app.ui;

import dev.driftline.app.ui.console.LogSheet;
import dev.driftline.app.ui.console.RowActions;
import dev.driftline.app.ui.dock.Dock;
import dev.driftline.app.ui.history.Exports;
import dev.driftline.app.ui.history.HistoryView;
import dev.driftline.app.ui.hosts.HostsView;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.kit.ShowLogs;
import dev.driftline.app.ui.kit.ShowUpdates;
import dev.driftline.app.ui.live.Toasts;
import dev.driftline.app.ui.live.WorkspaceWatch;
import dev.driftline.app.ui.matrix.MatrixView;
import dev.driftline.app.ui.setup.Setup;
import dev.driftline.app.ui.source.ApprovalDialog;
import dev.driftline.app.ui.source.SourceBanners;
import dev.driftline.app.ui.source.SourcesViewModel;
import dev.driftline.app.ui.state.Situation;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.sync.BatchViewModel;
import dev.driftline.app.ui.sync.PlanPanel;
import dev.driftline.app.ui.sync.SyncViewModel;
import dev.driftline.app.ui.updates.UpdatesFeature;
import dev.driftline.base.Computer;
import dev.driftline.desired.workspace.Preferences;
import dev.driftline.desired.workspace.StateFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.TextInputControl;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.controlsfx.control.MasterDetailPane;
import org.kordamp.ikonli.feather.Feather;

/** Puts the window together. */
final class Shell {
  private static final double PLAN_HEIGHT = 260;

  /** Decoded while the window is built. */
  private final CompletableFuture<List<Image>> icons =
      CompletableFuture.supplyAsync(() -> List.of(icon(32), icon(128), icon(256)));

  private final BorderPane frame = new BorderPane();
  private final Prompts prompts = new Prompts(frame);
  private final Stage stage;
  private final Models models;
  private final Themes themes;
  private final StacksView stacks;
  private final Toasts toasts;
  private final Dock dock;
  private final Layout layout;
  private final TopLevelView home;
  private final Setup setup;
  private final ObjectProperty<TopLevelView> shown;
  private final ObservableValue<Situation> situation;

  Shell(Stage stage, Models models, Threads threads, Computer computer, Preferences preferences) {
    this.stage = stage;
    this.models = models;
    themes = new Themes(preferences, threads);
    RowActions actions =
        new RowActions(
            models.fleet(), models.selection(), models.sync(), threads, computer, prompts);
    BatchViewModel batch = new BatchViewModel(models.fleet(), models.sync(), threads);
    stacks = new StacksView(models, prompts, actions);
    stacks.offerSyncAll(batch);
    setup = new Setup(models.fleet(), prompts, threads, computer);
    Exports exports = new Exports(models.fleet(), threads);
    dock = new Dock(models.fleet(), threads, exports);
    prompts.addEventHandler(ShowLogs.TYPE, event -> dock.open(event.logs()));
    UpdatesFeature updates =
        new UpdatesFeature(models.fleet(), models.sync(), prompts, threads, computer, preferences);
    TopLevelView updatesTab = new TopLevelView("Updates", Feather.ARROW_UP_CIRCLE, updates::view);
    // A new top-level view is one more entry here.
    List<TopLevelView> views =
        List.of(
            new TopLevelView("Stacks", Feather.LAYERS, () -> stacks),
            new TopLevelView(
                "Matrix", Feather.GRID, () -> new MatrixView(models.fleet(), batch, this::goTo)),
            new TopLevelView(
                "History", Feather.CLOCK, () -> new HistoryView(models.history(), exports)),
            new TopLevelView("Hosts", Feather.SERVER, () -> new HostsView(models.fleet(), threads)),
            updatesTab,
            new TopLevelView("Workspace", Feather.SETTINGS, setup::view));
    shown = new SimpleObjectProperty<>(views.getFirst());
    setup.afterStacksAreAdded(() -> shown.set(views.getFirst()));
    situation = Situation.of(models.fleet());
    home = views.getFirst();
    layout = new Layout(stage, stacks.divider(), views, shown, preferences);
    toasts = new Toasts(models.fleet(), threads, computer, stage, this::goTo);
    WorkspaceWatch watch = new WorkspaceWatch(models.fleet(), threads, models.sync().phase());
    stage.addEventHandler(WindowEvent.WINDOW_HIDING, event -> watch.close());

    WorkspaceActions workspaces = new WorkspaceActions(models, computer, stage);
    Runnable find =
        () -> {
          shown.set(views.getFirst());
          stacks.focusSearch();
        };
    Runnable checkForUpdates =
        () -> {
          shown.set(updatesTab);
          updates.check();
        };
    frame.addEventHandler(
        ShowUpdates.TYPE,
        event -> {
          shown.set(updatesTab);
          updates.view().select(event.stack(), event.service());
        });
    MainMenu menu = new MainMenu(models, workspaces, themes, exports, find, checkForUpdates);
    SourcesViewModel sources = models.detail().sources();
    menu.getItems()
        .add(
            2,
            Controls.menuItem(
                "Approved commands…",
                Feather.TERMINAL,
                new ApprovalDialog(sources, prompts)::manage));
    menu.getItems().add(actions.menu());
    Navigation.addTo(
        menu, models, prompts, views, shown, this::goTo, new LogSheet(prompts, threads));
    frame.setTop(
        new VBox(
            new TopBar(models.fleet(), views, shown, menu), new SourceBanners(sources, prompts)));
    frame.setCenter(content(new SituationPages(models.fleet(), workspaces, setup)));
    frame.setBottom(new Footer(models));
    frame.addEventHandler(
        KeyEvent.KEY_TYPED,
        event -> {
          if (event.getCharacter().equals("/")
              && !(event.getTarget() instanceof TextInputControl)) {
            find.run();
          }
        });
    models
        .fleet()
        .fleet()
        .subscribe(fleet -> {
          Optional<Path> file = models.fleet().editableFile();
          file.ifPresent(
              opened -> threads.background().execute(() -> preferences.rememberWorkspace(opened)));
          // The folder of one that the first screen made is Driftline's own.
          stage.setTitle(
              file.map(Path::getParent)
                      .filter(folder -> !folder.equals(StateFolder.of(computer).path()))
                      .map(Path::getFileName)
                      .map(folder -> folder + " – ")
                      .orElse("")
                  + "Driftline");
        });
    CloseGuard.install(stage, models.sync(), prompts);
  }

  static Image icon(int size) {
    return new Image(resource("icon.png"), size, size, true, true);
  }

  Models models() {
    return models;
  }

  Setup setup() {
    return setup;
  }

  Themes themes() {
    return themes;
  }

  void show(double width, double height) {
    Scene scene = new Scene(prompts, width, height);
    scene
        .getStylesheets()
        .addAll(
            Stream.of(
                    "window.css",
                    "overview.css",
                    "detail.css",
                    "resolutions.css",
                    "plan.css",
                    "source.css",
                    "swarm.css",
                    "live.css",
                    "matrix.css",
                    "sheets.css",
                    "setup.css",
                    "editor.css")
                .map(Shell::resource)
                .toList());
    stage.setScene(scene);
    stage.getIcons().setAll(icons.join());
    stage.setMinWidth(Math.min(width, 960));
    stage.setMinHeight(Math.min(height, 560));
    layout.restore();
    stage.show();
  }

  /** Shows a row of the tree, whatever view and filters there were. */
  private void goTo(List<String> path) {
    shown.set(home);
    models.overview().clearFilters();
    models.selection().path().set(path);
    Platform.runLater(stacks::focusTree);
  }

  private Node content(SituationPages pages) {
    BorderPane views = new BorderPane();
    views.centerProperty().bind(shown.map(view -> view.node().get()));
    StackPane top = new StackPane(views, toasts);
    top.heightProperty().subscribe(height -> toasts.fitInto(height.doubleValue()));
    top.setMinHeight(0);
    Node withPlan =
        withPlanBelow(
            dock.below(top, models.sync().phase().map(Optional::isPresent), stacks::focusTree));
    BorderPane content = new BorderPane();
    Runnable update =
        () -> {
          content.setTop(pages.banner(situation.getValue()).orElse(null));
          content.setCenter(pages.page(situation.getValue()).orElse(withPlan));
        };
    situation.subscribe(now -> update.run());
    models.fleet().failure().subscribe(failure -> update.run());
    withPlan.sceneProperty().subscribe(scene -> Platform.runLater(stacks::focusTree));
    return content;
  }

  private Node withPlanBelow(Node views) {
    SyncViewModel sync = models.sync();
    PlanPanel plan = new PlanPanel(sync, models.detail().computer());

    plan.addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            sync.dismiss();
          }
        });
    MasterDetailPane pane = new MasterDetailPane(Side.BOTTOM, views, plan, false);
    pane.setAnimated(false);

    sync.phase()
        .map(Optional::isPresent)
        .subscribe((before, open) -> {
          pane.setDividerPosition(Math.max(0.5, 1 - PLAN_HEIGHT / pane.getHeight()));
          pane.setShowDetailNode(open);
          // The focus goes to the panel, never to Apply, so that a stray key changes nothing.
          Platform.runLater(open ? plan::requestFocus : stacks::focusTree);
        });
    return pane;
  }

  private static String resource(String name) {
    return Objects.requireNonNull(Shell.class.getResource(name), name).toExternalForm();
  }
}
