package dev.driftline.app.ui;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.Worded;
import dev.driftline.desired.workspace.Preferences;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Light or dark: as the system has it, unless the operator chose one. */
final class Themes {
  /** What the operator chose. */
  enum Choice implements Worded {
    SYSTEM,
    LIGHT,
    DARK
  }

  private static final String PREFERENCE = "window.theme";

  private final ObjectProperty<Choice> choice = new SimpleObjectProperty<>();

  Themes(Preferences preferences, Threads threads) {
    String stored = preferences.get(PREFERENCE).orElse("");
    choice.set(
        Stream.of(Choice.values())
            .filter(each -> each.word().equals(stored))
            .findFirst()
            .orElse(Choice.SYSTEM));
    choice.subscribe((before, chosen) -> {
      apply();
      threads.background().execute(() -> preferences.put(PREFERENCE, chosen.word()));
    });
    Platform.getPreferences().colorSchemeProperty().subscribe(scheme -> apply());
  }

  ObjectProperty<Choice> choice() {
    return choice;
  }

  private void apply() {
    boolean dark =
        switch (choice.get()) {
          case SYSTEM -> Platform.getPreferences().getColorScheme() == ColorScheme.DARK;
          case LIGHT -> false;
          case DARK -> true;
        };
    Application.setUserAgentStylesheet(
        (dark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
  }
}
