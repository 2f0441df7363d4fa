package dev.driftline.app.ui.updates;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.ImageCase;
import dev.driftline.desired.workspace.UpdateRules.Step;
import dev.driftline.feature.updates.ImageUpdates;
import dev.driftline.feature.updates.Update;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A row for each image in use, with a tick for each offer. */
final class UpdateTable extends TableView<ImageUpdates> {
  private final UpdatesViewModel model;

  UpdateTable(UpdatesViewModel model) {
    this.model = model;
    setId("update-rows");
    setAccessibleText("Images");
    getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE, "fleet-tree");
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    column("Image", 260, row -> twoLines(row.name(), row.users()));
    column("Running", 150, row -> twoLines(row.running(), row.age()));
    column("Offers", 340, this::offers);
    getColumns().getFirst().getStyleClass().add("first-column");
    model
        .rows()
        .subscribe(rows -> {
          ImageUpdates selected = getSelectionModel().getSelectedItem();
          getItems().setAll(rows);
          select(row -> selected != null && row.isLike(selected));
        });
  }

  /** The first such row, or else the first of all. */
  void select(Predicate<ImageUpdates> wanted) {
    getSelectionModel()
        .select(
            IntStream.range(0, getItems().size())
                .filter(at -> wanted.test(getItems().get(at)))
                .findFirst()
                .orElse(0));
  }

  static String label(ImageUpdates row, Step step) {
    return step == Step.DIGEST ? "Rebuilt" : step.label() + " " + row.offer(step).orElseThrow();
  }

  static Look look(Update update) {
    Update.State state = update.state();
    return switch (state) {
      case CURRENT -> new Look(Feather.CHECK_CIRCLE, state.label(), Tone.SUCCESS);
      case AVAILABLE -> Look.of(ImageCase.UPDATE_AVAILABLE);
      case UNKNOWN ->
          new Look(
              Feather.HELP_CIRCLE,
              update.isOutdated() ? "Changed since the check" : state.label(),
              Tone.NEUTRAL);
    };
  }

  private Node offers(ImageUpdates row) {
    if (row.first().state() != Update.State.AVAILABLE) {
      return look(row.first()).badge();
    }
    GridPane offers = Controls.styled(new GridPane(), "offers");
    for (Step step : new TreeSet<>(row.first().offers().keySet())) {
      CheckBox box =
          Controls.explained(
              new CheckBox(label(row, step)), label(row, step) + " of " + row.name());
      box.setMnemonicParsing(false);
      model
          .ticks()
          .when(box.sceneProperty().isNotNull())
          .subscribe(ticks -> box.setSelected(ticks.get(row) == step));
      box.setOnAction(_ -> {
        model.tick(row, step, box.isSelected());
        getSelectionModel().select(row);
      });
      offers.add(box, offers.getChildren().size() / 2, offers.getChildren().size() % 2);
    }
    return offers;
  }

  private static Node twoLines(String first, String second) {
    Label name = Controls.explained(Controls.label(first), first);
    name.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS); // the tag matters more than the registry
    return Controls.styled(
        new VBox(name, Controls.explained(Controls.label(second, "muted"), second)), "two-lines");
  }

  private void column(String title, double width, Function<ImageUpdates, Node> content) {
    TableColumn<ImageUpdates, ImageUpdates> column = new TableColumn<>(title);
    column.setPrefWidth(width);
    column.setSortable(false);
    column.setReorderable(false);
    column.setCellValueFactory(row -> new SimpleObjectProperty<>(row.getValue()));
    column.setCellFactory(_ -> {
      TableCell<ImageUpdates, ImageUpdates> cell = new TableCell<>();
      cell.graphicProperty().bind(cell.itemProperty().map(content));
      return cell;
    });
    getColumns().add(column);
  }
}
