package dev.driftline.ui.sidebar;

import atlantafx.base.controls.Spacer;
import dev.driftline.ui.kit.Controls;
import dev.driftline.ui.kit.Look;
import dev.driftline.ui.kit.Tone;
import dev.driftline.ui.overview.Place;
import dev.driftline.ui.sidebar.SidebarViewModel.Entry;
import dev.driftline.ui.state.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Hosts and sources. Choosing one narrows the tree to it. */
public final class Sidebar extends VBox {
  private final ObjectProperty<Place> place;
  private final Consumer<Place> retry;

  public Sidebar(SidebarViewModel model, ObjectProperty<Place> place, Consumer<Place> retry) {
    this.place = place;
    this.retry = retry;
    getStyleClass().add("sidebar");
    VBox sections = new VBox(section("HOSTS", model.hosts()), section("SOURCES", model.sources()));
    getChildren().add(Controls.scrolling(Controls.styled(sections, "sections")));
    place.subscribe(chosen -> markChosen());
  }

  private Node section(String title, ObservableValue<List<Entry>> entries) {
    VBox list = Controls.styled(new VBox(), "entries");
    entries.subscribe(all -> {
      list.getChildren().setAll(all.stream().map(this::entry).toList());
      markChosen();
    });
    return Controls.shownWhen(
        entries.map(all -> !all.isEmpty()), new VBox(Controls.label(title, "section-title"), list));
  }

  private void markChosen() {
    for (Node node : lookupAll(".place")) {
      ((ToggleButton) node).setSelected(node.getUserData().equals(place.get()));
    }
  }

  private Node entry(Entry entry) {
    Label name = Controls.label(entry.name(), "name");
    name.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
    VBox text = new VBox(name);
    if (!entry.caption().isEmpty()) {
      text.getChildren().add(Controls.label(entry.caption(), "caption"));
    }
    HBox content = Controls.row(new FontIcon(icon(entry)), text, new Spacer());
    Optional<Look> mark = mark(entry);
    mark.ifPresent(look -> content.getChildren().add(Controls.rigid(look.badge())));
    ToggleButton button = new ToggleButton("", content);
    button.getStyleClass().setAll("place");
    button.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
    button.setMaxWidth(Double.MAX_VALUE);
    button.setUserData(entry.place());
    button.setSelected(entry.place().equals(place.get()));
    button.setOnAction(
        event -> place.set(button.isSelected() ? entry.place() : new Place.Everywhere()));
    button.setAccessibleText(entry.name() + ", " + entry.state().name().toLowerCase(Locale.ROOT));
    Controls.explained(
        button,
        "Show only "
            + entry.name()
            + (entry.drifting() == 0
                ? ""
                : ", where " + Words.count(entry.drifting(), "stack") + " to sync"));
    return entry.problem().isEmpty() ? button : new VBox(button, problem(entry));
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
