package dev.driftline.app.ui.matrix;

import dev.driftline.app.ui.kit.Badge;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.HealthLook;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.base.StackId;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A column of the matrix. The host that it shows changes as the matrix is scrolled sideways. */
final class HostColumn extends TableColumn<String, HostColumn.Spot> {
  /** {@code stack} is null where the row's stack is not on the host. */
  record Spot(String host, @Nullable StackReport stack) {}

  private final StringProperty host = new SimpleStringProperty("");

  HostColumn(MatrixViewModel model, Consumer<HostColumn> selectAll) {
    setSortable(false);
    setReorderable(false);
    setResizable(false);
    Hyperlink heading = Controls.link("", Feather.SERVER, () -> selectAll.accept(this));
    heading.textProperty().bind(host);
    host.subscribe(name -> Controls.explained(heading, "Select every stack on " + name));
    setGraphic(heading);
    setCellValueFactory(row ->
        host.flatMap(name ->
            model
                .cells()
                .map(cells -> new Spot(name, cells.get(new StackId(row.getValue(), name))))));
    setCellFactory(_ -> new Verdicts());
  }

  StringProperty host() {
    return host;
  }

  private static final class Verdicts extends TableCell<String, Spot> {
    private final Badge sync = Controls.rigid(new Badge("pill"));
    private final Badge health = new Badge("health");
    private final HBox both = Controls.row(sync);

    @Override
    protected void updateItem(@Nullable Spot spot, boolean empty) {
      super.updateItem(spot, empty);
      StackReport stack = spot == null ? null : spot.stack();
      both.setVisible(stack != null); // taking it out would have it styled anew
      if (stack == null) {
        setAccessibleText(spot == null ? null : "Not on " + spot.host());
        return;
      }
      setGraphic(both);
      setAccessibleText(stack.id() + ", " + stack.sync().label() + ", " + stack.health().label());
      sync.show(Look.syncOf(stack));
      both.getChildren().remove(health);
      // Health is named only where it is news.
      if (stack.health() != Health.HEALTHY
          && stack.health() != Health.UNKNOWN
          && stack.sync() != SyncState.MISSING) {
        HealthLook.of(new Subject.OfStack(stack)).ifPresent(health::show);
        both.getChildren().add(health);
      }
    }
  }
}
