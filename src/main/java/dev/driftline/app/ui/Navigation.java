package dev.driftline.app.ui;

import dev.driftline.app.ui.console.LogSheet;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.kit.Sheets;
import dev.driftline.app.ui.palette.Command;
import dev.driftline.app.ui.palette.Palette;
import dev.driftline.app.ui.state.Subject;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.image.ImageView;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The ways around the window by keys: the views' shortcuts, the palette, and Help. */
final class Navigation {
  private static final int NUMBERED_VIEWS = 9;

  private Navigation() {}

  static void addTo(
      MenuButton menu,
      Models models,
      Prompts prompts,
      List<TopLevelView> views,
      ObjectProperty<TopLevelView> shown,
      Consumer<List<String>> goTo,
      LogSheet log) {
    ObservableValue<Boolean> blocked = prompts.asking();
    Menu go = new Menu("Go to", new Icon(Feather.COMPASS));
    for (TopLevelView view : views) {
      int number = go.getItems().size() + 1;
      go.getItems()
          .add(
              Controls.menuItem(
                  view.title(),
                  view.icon(),
                  number <= NUMBERED_VIEWS ? "Shortcut+" + number : "",
                  blocked,
                  () -> shown.set(view)));
    }
    MenuItem palette =
        Controls.menuItem(
            "Command palette…",
            Feather.COMMAND,
            "Shortcut+K",
            blocked,
            () -> palette(menu, models, prompts, goTo));
    palette.setId("open-palette");
    Menu help =
        new Menu(
            "Help",
            new Icon(Feather.HELP_CIRCLE),
            Controls.menuItem("Open the log", Feather.FILE_TEXT, log::open),
            Controls.menuItem("About Driftline", Feather.INFO, () -> about(prompts)));
    menu.getItems().addAll(go, palette, new SeparatorMenuItem(), help);
  }

  private static void palette(
      MenuButton menu, Models models, Prompts prompts, Consumer<List<String>> goTo) {
    Stream<Command> rows =
        models.fleet().hosts().getValue().stream()
            .<Subject>map(Subject.OfHost::new)
            .flatMap(Subject::withDescendants)
            .map(row ->
                new Command(
                    String.join(" / ", row.path()),
                    Look.typeOf(row).word(),
                    () -> goTo.accept(row.path())));
    Stream<Command> commands =
        Palette.commandsOf(
            menu.getItems().filtered(item -> !"open-palette".equals(item.getId())), "");
    Sheets.show(
        prompts, new Palette(Stream.concat(commands, rows).toList(), prompts::dismiss), () -> {});
  }

  private static void about(Prompts prompts) {
    ImageView logo = new ImageView(Shell.icon(144));
    logo.setFitWidth(72);
    logo.setFitHeight(72);
    String release =
        Objects.requireNonNullElse(
            Navigation.class.getPackage().getImplementationVersion(), "development build");
    String facts =
        "Java %s, JavaFX %s, %s %s"
            .formatted(
                Runtime.version(),
                System.getProperty("javafx.version"),
                System.getProperty("os.name"),
                System.getProperty("os.arch"));
    Button close = Controls.button("Close", null, prompts::dismiss);
    VBox box =
        new VBox(
            logo,
            Controls.label("Driftline", "headline"),
            Controls.label(release),
            Controls.paragraph("What your compose files say, beside what your Docker hosts run."),
            Controls.paragraph(facts, "muted"),
            Controls.styled(
                Controls.row(
                    Controls.button(
                        "Copy these details",
                        Feather.COPY,
                        () -> Controls.copy("Driftline " + release + ", " + facts)),
                    close),
                "buttons"));
    box.setMaxHeight(Region.USE_PREF_SIZE);
    Sheets.show(prompts, Controls.withId("about", Controls.styled(box, "prompt")), () -> {});
    close.requestFocus();
  }
}
