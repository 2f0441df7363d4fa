package dev.driftline.app.ui.overview;

import atlantafx.base.controls.CustomTextField;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.SyncState;
import java.util.Set;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;

/** The status counts, each a filter, and the search box. */
public final class FilterBar extends HBox {
  private final CustomTextField search = new CustomTextField();

  /** {@code enterTree} moves the focus on, when the operator is done typing. */
  public FilterBar(OverviewViewModel model, Runnable enterTree) {
    getStyleClass().add("filter-bar");
    HBox chips = Controls.rigid(Controls.styled(new HBox(), "chips"));
    for (StatusFilter status : StatusFilter.values()) {
      chips.getChildren().add(chip(model, status));
    }

    model.lastKnown().subscribe(hosts -> Controls.inState(chips, "last-known", !hosts.isEmpty()));
    HBox.setHgrow(chips, Priority.ALWAYS);
    search.setId("search");
    search.setPromptText("Find a name, image, port or field");
    search.setAccessibleText("Find a name, image, port or field");
    search.setLeft(new Icon(Feather.SEARCH));
    search.textProperty().bindBidirectional(model.search());
    search.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            search.clear();
          }
          if (Set.of(KeyCode.ESCAPE, KeyCode.ENTER, KeyCode.DOWN).contains(event.getCode())) {
            enterTree.run();
            event.consume();
          }
        });
    getChildren().addAll(chips, search);
  }

  public void focusSearch() {
    search.requestFocus();
    search.selectAll();
  }

  private static ToggleButton chip(OverviewViewModel model, StatusFilter status) {
    Look look = look(status);
    Label count = Controls.label("", "count");
    ToggleButton chip = new ToggleButton("", Controls.row(look.badge(), count));
    chip.getStyleClass().setAll("chip", look.tone().styleClass());
    chip.setId("filter-" + status.word());
    model
        .counts()
        .subscribe(counts -> {
          long found = counts.getOrDefault(status, 0L);
          count.setText(String.valueOf(found));
          Controls.inState(chip, "none", found == 0);
          // Until a check has found one, a count of 0 would claim that all is current.
          chip.setVisible(
              status != StatusFilter.UPDATE_AVAILABLE
                  || found > 0
                  || model.status().get() == status);
          chip.setManaged(chip.isVisible());
          chip.setAccessibleText(status.label() + ", " + count.getText());
        });
    model.status().subscribe(chosen -> chip.setSelected(chosen == status));
    chip.setOnAction(event -> {
      model.status().set(chip.isSelected() ? status : StatusFilter.ALL);
      chip.setSelected(model.status().get() == status);
    });
    return chip;
  }

  private static Look look(StatusFilter status) {
    return switch (status) {
      case ALL -> new Look(Feather.LIST, status.label(), Tone.ACCENT);
      case IN_SYNC -> Look.of(SyncState.IN_SYNC);
      case DRIFTED -> Look.of(SyncState.DRIFTED);
      case MISSING -> Look.of(SyncState.MISSING);
      case UNMANAGED -> Look.of(SyncState.UNMANAGED);
      case UNKNOWN -> Look.of(SyncState.UNKNOWN);
      case DEGRADED -> Look.of(Health.DEGRADED);
      case UPDATE_AVAILABLE -> new Look(Feather.ARROW_UP_CIRCLE, "Update", Tone.ACCENT);
    };
  }
}
