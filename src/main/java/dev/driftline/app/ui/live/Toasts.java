package dev.driftline.app.ui.live;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.state.ChangesViewModel;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.Computer;
import dev.driftline.feature.timeline.Event;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.collections.ListChangeListener;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.kordamp.ikonli.feather.Feather;

/** Notifications in a corner of the window. They wait for the operator to come back to it. */
public final class Toasts extends VBox {

  private static final Duration SHOWN_FOR = Duration.ofSeconds(20);
  private static final int MOST_SHOWN = 3;

  /** Of the view's height, for each toast. They then cover about half of it. */
  private static final int ROOM_FOR_ONE = 190;

  private final List<Event> alerts;
  private final Consumer<List<String>> show;
  private boolean due;
  private int fitting = MOST_SHOWN;

  /** {@code show} goes to a row of the tree. */
  public Toasts(
      FleetViewModel fleet,
      Threads threads,
      Computer computer,
      Stage stage,
      Consumer<List<String>> show) {

    ChangesViewModel model = fleet.changes();
    this.alerts = model.alerts();
    this.show = show;
    setId("toasts");
    setPickOnBounds(false);
    setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    StackPane.setAlignment(this, Pos.BOTTOM_LEFT);
    Consumer<List<Event>> expire =
        seen ->
            threads
                .after(SHOWN_FOR)
                .execute(() -> {
                  if (stage.isFocused() && !isHover()) {
                    alerts.removeAll(seen);
                  }
                });
    model
        .alerts()
        .addListener(
            (ListChangeListener<Event>)
                change -> {
                  drawSoon();
                  while (change.next()) {
                    List<Event> added = List.copyOf(change.getAddedSubList());
                    if (stage.isFocused()) {
                      expire.accept(added);
                    } else if (change.getFrom() < MOST_SHOWN) {
                      added.forEach(alert ->
                          threads
                              .background()
                              .execute(
                                  () -> DesktopNotice.send(computer, alert.title(), alert.text())));
                    }
                  }
                });
    stage
        .focusedProperty()
        .subscribe(focused -> {
          if (focused && !alerts.isEmpty()) {
            expire.accept(List.copyOf(alerts));
          }
        });
  }

  /** Shows fewer over a low view, such as one above the dock. */
  public void fitInto(double height) {
    int now = Math.clamp((long) (height / ROOM_FOR_ONE), 1, MOST_SHOWN);
    if (now != fitting) {
      fitting = now;
      drawSoon();
    }
  }

  /** Once for a burst: one edit to a shared file can raise an alert for every host. */
  private void drawSoon() {
    if (!due) {
      due = true;
      Platform.runLater(this::draw);
    }
  }

  private void draw() {
    due = false;
    int hidden = Math.max(0, alerts.size() - fitting);
    // Where some must wait, news of drift does not push aside that of health.
    List<Event> shown =
        alerts.stream()
            .sorted(Comparator.comparing(alert -> alert.change().isOfHealth()))
            .skip(hidden)
            .toList();
    getChildren().setAll(alerts.stream().filter(shown::contains).map(this::toast).toList());
    if (hidden > 0) {
      getChildren()
          .addFirst(
              Controls.styled(
                  new VBox(
                      Controls.row(
                          Controls.label(hidden + " more"),
                          new Spacer(),
                          Controls.link("Dismiss all", null, alerts::clear))),
                  "toast"));
    }
  }

  private Node toast(Event alert) {
    Look look = Look.of(alert.change());
    Button dismiss =
        Controls.button("", Feather.X, () -> alerts.remove(alert), Styles.FLAT, "dismiss");
    dismiss.setAccessibleText("Dismiss");
    HBox heading =
        Controls.row(
            look.badge(),
            new Spacer(),
            Controls.link(
                "Show",
                null,
                () -> {
                  alerts.remove(alert);
                  show.accept(
                      Stream.of(alert.host(), alert.stack(), alert.service())
                          .filter(Objects::nonNull)
                          .toList());
                }),
            dismiss);
    VBox toast =
        new VBox(
            heading,
            Controls.paragraph(alert.title(), "title"),
            Controls.label(alert.text(), "muted", "words"));
    toast.setAccessibleRole(AccessibleRole.TEXT);
    toast.setAccessibleText(alert.title() + ". " + alert.text());
    return Controls.styled(toast, "toast", look.tone().styleClass());
  }
}
