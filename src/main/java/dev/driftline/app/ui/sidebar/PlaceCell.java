package dev.driftline.app.ui.sidebar;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Badge;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.overview.Place;
import dev.driftline.app.ui.sidebar.SidebarViewModel.Entry;
import dev.driftline.app.ui.state.Words;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Draws one host or source, and under it why it could not be read. */
final class PlaceCell extends ListCell<Entry> {
  private final Icon icon = new Icon(Feather.SERVER);
  private final Label name = Controls.label("", "name");
  private final Label caption = Controls.label("", "caption");
  private final Badge mark = Controls.rigid(new Badge());
  private final ToggleButton button = new ToggleButton();
  private final VBox content = new VBox(button);
  private final Consumer<Place> retry;
  private final BiConsumer<Place, Double> measured;

  PlaceCell(
      ObservableValue<Place> chosen,
      Consumer<Entry> toggle,
      Consumer<Place> retry,
      BiConsumer<Place, Double> measured) {
    this.retry = retry;
    this.measured = measured;

    VBox text = new VBox(name, Controls.shownWhen(caption.textProperty().isNotEmpty(), caption));
    mark.managedProperty().bind(mark.visibleProperty());
    button.setGraphic(Controls.row(icon, text, new Spacer(), mark));
    button.getStyleClass().setAll("place");
    button.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
    button.setMaxWidth(Double.MAX_VALUE);
    button.setFocusTraversable(false); // the list has the keys
    button.setOnAction(event -> toggle.accept(getItem()));
    itemProperty()
        .flatMap(entry -> chosen.map(entry.place()::equals))
        .orElse(false)
        .when(sceneProperty().isNotNull())
        .subscribe(button::setSelected);
    setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
    setPrefWidth(0); // or a long name would bring a scroll bar
  }

  @Override
  protected void updateItem(@Nullable Entry entry, boolean empty) {
    super.updateItem(entry, empty);
    content.setVisible(entry != null); // taking it out would have it styled anew
    setAccessibleText(
        entry == null ? null : entry.name() + ", " + entry.state().name().toLowerCase(Locale.ROOT));
    if (entry == null) {
      return;
    }
    setGraphic(content);
    icon.show(icon(entry));
    name.setText(entry.name());
    caption.setText(entry.caption());
    Optional<Look> look = mark(entry);
    mark.setVisible(look.isPresent());
    look.ifPresent(mark::show);
    button.setAccessibleText(getAccessibleText());
    Controls.explained(
        button,
        "Show only "
            + entry.name()
            + (entry.drifting() == 0
                ? ""
                : ", where " + Words.count(entry.drifting(), "stack") + " to sync"));
    content.getChildren().remove(1, content.getChildren().size());
    if (!entry.problem().isEmpty()) {
      content.getChildren().add(problem(entry));
    }
  }

  /** The list asks without a width, at which a problem's text would not wrap. */
  @Override
  protected double computePrefHeight(double width) {
    return getItem() == null
        ? super.computePrefHeight(width)
        : content.prefHeight(getListView().getWidth() - snappedLeftInset() - snappedRightInset())
            + snappedBottomInset();
  }

  @Override
  protected void layoutChildren() {
    super.layoutChildren();
    if (getItem() != null) {
      content.resizeRelocate(
          snappedLeftInset(),
          0,
          getWidth() - snappedLeftInset() - snappedRightInset(),
          getHeight() - snappedBottomInset());
      measured.accept(getItem().place(), getHeight());
    }
  }

  private static Feather icon(Entry entry) {
    if (entry.place() instanceof Place.Host) {
      return Feather.SERVER;
    }
    return entry.name().startsWith("git:") ? Feather.GIT_BRANCH : Feather.FOLDER;
  }

  private Node problem(Entry entry) {
    String firstSentence = entry.problem().split("(?<=\\.) ", 2)[0];
    Label why = Controls.explained(Controls.label(firstSentence, "why"), entry.problem());
    why.setWrapText(true);
    Hyperlink again = Controls.link("Retry", Feather.REFRESH_CW, () -> retry.accept(entry.place()));
    again.setDisable(entry.state() == SidebarViewModel.State.READING);
    return Controls.styled(new VBox(Controls.copyable(why, entry::problem), again), "problem");
  }

  private static Optional<Look> mark(Entry entry) {
    return switch (entry.state()) {
      case READING -> Optional.of(new Look(Feather.LOADER, "", Tone.NEUTRAL));
      case FAILED -> Optional.of(new Look(Feather.ALERT_OCTAGON, "", Tone.DANGER));
      case READ ->
          entry.drifting() == 0
              ? Optional.empty()
              : Optional.of(
                  new Look(Feather.SHUFFLE, String.valueOf(entry.drifting()), Tone.WARNING));
    };
  }
}
