package dev.driftline.app.ui;

import dev.driftline.desired.workspace.Preferences;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** Where the window was, how it was divided and which view it showed, from one run to the next. */
record Layout(
    Stage stage,
    DoubleProperty divider,
    List<TopLevelView> views,
    ObjectProperty<TopLevelView> shown,
    Preferences preferences) {
  private static final String BOUNDS = "window.bounds";
  private static final String MAXIMIZED = "window.maximized";
  private static final String DIVIDER = "window.divider";
  private static final String VIEW = "window.view";

  /** Call it before the window shows. */
  void restore() {
    List<Double> bounds = numbers(BOUNDS);
    // A screen may have been unplugged since.
    if (bounds.size() == 4
        && bounds.get(2) > 0
        && bounds.get(3) > 0
        && !Screen.getScreensForRectangle(bounds.get(0) + 40, bounds.get(1) + 20, 100, 20)
            .isEmpty()) {
      stage.setX(bounds.get(0));
      stage.setY(bounds.get(1));
      stage.setWidth(bounds.get(2));
      stage.setHeight(bounds.get(3));
    }
    stage.setMaximized(preferences.get(MAXIMIZED).filter("true"::equals).isPresent());
    numbers(DIVIDER).forEach(position -> divider.set(Math.clamp(position, 0.2, 0.9)));
    views.stream()
        .filter(view -> preferences.get(VIEW).filter(view.title()::equals).isPresent())
        .forEach(shown::set);
    stage.addEventHandler(WindowEvent.WINDOW_HIDING, event -> save());
  }

  private void save() {
    if (!stage.isMaximized() && !stage.isIconified()) {
      preferences.put(
          BOUNDS,
          stage.getX() + " " + stage.getY() + " " + stage.getWidth() + " " + stage.getHeight());
    }
    preferences.put(MAXIMIZED, String.valueOf(stage.isMaximized()));
    preferences.put(DIVIDER, String.valueOf(divider.get()));
    preferences.put(VIEW, shown.get().title());
  }

  private List<Double> numbers(String key) {
    return preferences.get(key).stream()
        .flatMap(text -> Stream.of(text.split(" ", -1)))
        .filter(word -> word.matches("-?\\d{1,5}(\\.\\d+)?"))
        .map(Double::valueOf)
        .toList();
  }
}
