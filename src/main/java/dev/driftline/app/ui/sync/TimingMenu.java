package dev.driftline.app.ui.sync;

import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.drift.plan.Timing;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.geometry.Side;
import javafx.scene.control.MenuButton;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleGroup;
import org.kordamp.ikonli.feather.Feather;

/** Chooses how long new containers are watched. */
final class TimingMenu extends MenuButton {
  private static final List<Duration> TIMES =
      Stream.of(1, 5, 15, 60).map(Duration::ofMinutes).toList();

  TimingMenu(ObjectProperty<Timing> timing) {
    setId("timing");
    setGraphic(new Icon(Feather.CLOCK));
    setMinWidth(USE_PREF_SIZE);
    setPopupSide(Side.TOP);
    Controls.explained(this, "How long new containers are watched");
    Timing now = timing.get();
    add(
        "Watch the first host until it has settled",
        "Watch the first host for ",
        now.soak(),
        soak -> timing.set(new Timing(soak, timing.get().timeout())));
    getItems().add(new SeparatorMenuItem());
    add(
        "Wait for health without limit",
        "Wait for health for at most ",
        Objects.requireNonNullElse(now.timeout(), Duration.ZERO),
        limit -> timing.set(new Timing(timing.get().soak(), limit.isZero() ? null : limit)));
    textProperty()
        .bind(
            timing
                .when(sceneProperty().isNotNull())
                .map(chosen ->
                    chosen.equals(Timing.DEFAULT)
                        ? "Timing"
                        : Stream.of(
                                chosen.soak().isZero() ? "" : "Soak " + minutes(chosen.soak()),
                                chosen.timeout() == null
                                    ? ""
                                    : "Limit " + minutes(chosen.timeout()))
                            .filter(each -> !each.isEmpty())
                            .collect(Collectors.joining(", "))));
  }

  private void add(String none, String lead, Duration chosen, Consumer<Duration> choose) {
    ToggleGroup group = new ToggleGroup();
    Stream.concat(Stream.of(Duration.ZERO), TIMES.stream())
        .forEach(time -> {
          RadioMenuItem item = new RadioMenuItem(time.isZero() ? none : lead + minutes(time));
          item.setToggleGroup(group);
          item.setSelected(time.equals(chosen));
          item.setOnAction(_ -> choose.accept(time));
          getItems().add(item);
        });
  }

  private static String minutes(Duration time) {
    return time.toMinutes() + " min";
  }
}
