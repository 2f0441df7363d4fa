package dev.driftline.app.ui.sidebar;

import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.overview.Place;
import dev.driftline.app.ui.sidebar.SidebarViewModel.Entry;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.VBox;

/** Hosts and sources. Choosing one narrows the tree to it. */
public final class Sidebar extends VBox {
  /** A section's title, and the space around it. */
  private static final double HEADING = 40;

  public Sidebar(SidebarViewModel model, ObjectProperty<Place> place, Consumer<Place> retry) {
    getStyleClass().add("sidebar");
    add("Hosts", model.hosts(), new PlaceList(place, retry));
    add("Sources", model.sources(), new PlaceList(place, retry));
  }

  private void add(String title, ObservableValue<List<Entry>> entries, PlaceList list) {
    list.setAccessibleText(title);
    entries.subscribe(list::show);
    heightProperty().subscribe(height -> list.keep(height.doubleValue() / 2 - HEADING));
    getChildren()
        .add(
            Controls.shownWhen(
                entries.map(all -> !all.isEmpty()),
                new VBox(Controls.label(title.toUpperCase(Locale.ROOT), "section-title"), list)));
  }
}
