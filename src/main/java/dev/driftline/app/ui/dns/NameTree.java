package dev.driftline.app.ui.dns;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.EmptyState;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.drift.survey.NameRow;
import dev.driftline.drift.survey.NetworkNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableCell;
import javafx.scene.control.TreeTableColumn;
import javafx.scene.control.TreeTableView;
import org.kordamp.ikonli.feather.Feather;

/** Networks and their names, promised beside held. */
final class NameTree extends TreeTableView<NameItem> {
  private final DnsViewModel model;
  private boolean filling;

  NameTree(DnsViewModel model) {
    super(new TreeItem<>());
    this.model = model;
    setId("names");
    setShowRoot(false);
    setFixedCellSize(30);
    getStyleClass().addAll("fleet-tree", Styles.DENSE, Tweaks.EDGE_TO_EDGE);
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    column("Name", 250, NameTree::title);
    column(
        "Type",
        110,
        item -> text(item.name() == null ? item.network().driver() : item.name().type().label()));
    column(
        "Promised to",
        140,
        item -> text(item.name() == null ? "" : String.join(", ", item.name().promisedTo())));
    column("Held by", 250, item -> text(item.name() == null ? "" : held(item.name())));
    column(
        "State",
        120,
        item ->
            item.name() == null
                ? new Label()
                : Controls.styled(
                    look(item.name().state()).badge(), "name-" + item.name().state().word()));
    getColumns().getLast().setMinWidth(120);
    getSelectionModel()
        .selectedItemProperty()
        .subscribe(item -> {
          if (!filling) {
            model.selected.set(item == null ? null : item.getValue());
          }
        });
    model.names.state().subscribe(this::fill);
    model.search.subscribe(this::fill);
    model.problemsOnly.subscribe(this::fill);
  }

  static Look look(NameRow.State state) {
    return switch (state) {
      case ANSWERED -> new Look(Feather.CHECK_CIRCLE, state.label(), Tone.SUCCESS);
      case IDLE -> new Look(Feather.CIRCLE, state.label(), Tone.NEUTRAL);
      case UNANSWERED -> new Look(Feather.X_CIRCLE, state.label(), Tone.DANGER);
      case CONTESTED -> new Look(Feather.ALERT_TRIANGLE, state.label(), Tone.WARNING);
      case UNKNOWN -> new Look(Feather.HELP_CIRCLE, state.label(), Tone.NEUTRAL);
    };
  }

  /** Keeps the selection, and what was folded. */
  private void fill() {
    Set<String> folded =
        getRoot().getChildren().stream()
            .filter(item -> !item.isExpanded())
            .map(item -> item.getValue().key())
            .collect(Collectors.toSet());
    String chosen = Optional.ofNullable(model.selected.get()).map(NameItem::key).orElse("");
    List<TreeItem<NameItem>> networks = new ArrayList<>();
    for (NetworkNames network : model.filtered()) {
      TreeItem<NameItem> item = new TreeItem<>(new NameItem(network, null));
      item.setExpanded(!folded.contains(item.getValue().key()));
      network
          .names()
          .forEach(name -> item.getChildren().add(new TreeItem<>(new NameItem(network, name))));
      networks.add(item);
    }
    Optional<TreeItem<NameItem>> again =
        networks.stream()
            .flatMap(item -> Stream.concat(Stream.of(item), item.getChildren().stream()))
            .filter(item -> item.getValue().key().equals(chosen))
            .findFirst();
    filling = true;
    getSelectionModel().clearSelection();
    getRoot().getChildren().setAll(networks);
    again.ifPresent(getSelectionModel()::select);
    filling = false;
    model.selected.set(again.map(TreeItem::getValue).orElse(null));
    setPlaceholder(
        model.all().findAny().isPresent()
            ? new EmptyState(
                new Look(Feather.SEARCH, "No name matches", Tone.NEUTRAL),
                "",
                Controls.button(
                    "Clear filters",
                    null,
                    () -> {
                      model.search.set("");
                      model.problemsOnly.set(false);
                    }))
            : new EmptyState(
                new Look(Feather.GLOBE, "No names yet", Tone.NEUTRAL),
                "Containers get names on the networks that a stack creates, but not on Docker's default bridge."));
  }

  private static Node title(NameItem item) {
    if (item.name() != null) {
      return Controls.label(item.name().name(), "name");
    }
    Label network = Controls.label(item.network().name(), "name", "depth-1");
    network.setGraphic(new Icon(Feather.SHARE_2));
    return Controls.row(Controls.rigid(network), text(String.join(", ", item.network().hosts())));
  }

  private static String held(NameRow name) {
    List<NameRow.Holder> holders = name.holders();
    return holders.size() == 1
        ? holders.getFirst().addresses().getFirst() + "  " + holders.getFirst().name()
        : holders.stream().map(NameRow.Holder::name).collect(Collectors.joining(", "));
  }

  private static Label text(String text) {
    return Controls.label(text, "value");
  }

  private void column(String title, double width, Function<NameItem, Node> draw) {
    TreeTableColumn<NameItem, NameItem> column = new TreeTableColumn<>(title);
    column.setCellValueFactory(cell -> cell.getValue().valueProperty());
    column.setCellFactory(ignored -> {
      TreeTableCell<NameItem, NameItem> cell = new TreeTableCell<>();
      cell.graphicProperty().bind(cell.itemProperty().map(draw));
      cell.accessibleTextProperty().bind(cell.itemProperty().map(NameTree::spoken));
      return cell;
    });
    column.setPrefWidth(width);
    column.setSortable(false);
    column.setReorderable(false);
    getColumns().add(column);
  }

  private static String spoken(NameItem item) {
    return item.name() == null
        ? "Network " + item.network().name()
        : item.name().name() + ", " + item.name().state().label() + ", " + held(item.name());
  }
}
