package dev.driftline.app.ui.sidebar;

import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.overview.Place;
import dev.driftline.app.ui.sidebar.SidebarViewModel.Entry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;

/** One section of the sidebar. It is as tall as its entries, and scrolls where they do not fit. */
final class PlaceList extends ListView<Entry> {
  private static final double USUAL_ENTRY = 44;

  private final Map<Place, Double> heights = new HashMap<>();
  private double share;

  PlaceList(ObjectProperty<Place> place, Consumer<Place> retry) {
    getStyleClass().addAll("places", Tweaks.EDGE_TO_EDGE);
    Consumer<Entry> toggle =
        entry ->
            place.set(entry.place().equals(place.get()) ? new Place.Everywhere() : entry.place());
    setCellFactory(_ -> new PlaceCell(place, toggle, retry, this::measured));
    setOnKeyPressed(event -> {
      Entry focused = getFocusModel().getFocusedItem();
      if (focused != null && Set.of(KeyCode.ENTER, KeyCode.SPACE).contains(event.getCode())) {
        toggle.accept(focused);
      }
    });
  }

  /** The height that it keeps, if it needs that much, however long the other section is. */
  void keep(double height) {
    share = Math.max(0, height);
    fit();
  }

  void show(List<Entry> entries) {
    if (entries.size() != getItems().size()) {
      getItems().setAll(entries);
      heights.keySet().retainAll(entries.stream().map(Entry::place).collect(Collectors.toSet()));
      fit();
      return;
    }
    for (int at = 0; at < entries.size(); at++) {
      if (!entries.get(at).equals(getItems().get(at))) {
        getItems().set(at, entries.get(at));
      }
    }
  }

  private void measured(Place entry, Double height) {
    if (!height.equals(heights.put(entry, height))) {
      fit();
    }
  }

  private void fit() {
    double all =
        getItems().stream()
            .mapToDouble(entry -> heights.getOrDefault(entry.place(), USUAL_ENTRY))
            .sum();
    // Beyond any screen it makes no difference, and scrolling then lays out nothing anew.
    setPrefHeight(Math.min(all + 1, 2000));
    setMinHeight(Math.min(all + 1, share));
  }
}
