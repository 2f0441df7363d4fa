package dev.driftline.ui.overview;

import dev.driftline.report.Health;
import dev.driftline.ui.kit.Controls;
import dev.driftline.ui.kit.Look;
import dev.driftline.ui.state.ImageCase;
import dev.driftline.ui.state.Subject;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeTableCell;
import javafx.scene.control.TreeTableColumn;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** The tree's columns, and how each draws a row. */
final class TreeColumns {
  /** Finite, since the table adds these up, and with an infinite sum lets no column grow. */
  private static final double WIDEST = 5000;

  private TreeColumns() {}

  static List<TreeTableColumn<Subject, Subject>> all() {
    return List.of(
        column("Name", 170, 240, WIDEST, TreeColumns::name),
        column("Desired", 70, 120, WIDEST, subject -> value(subject, RowText::desired)),
        column("Actual", 70, 120, WIDEST, subject -> value(subject, RowText::actual)),
        column("Drift", 116, 116, 116, subject -> Look.syncOf(subject).badge()),
        column("Health", 114, 114, 114, TreeColumns::health));
  }

  /** The whole row as a sentence, for a screen reader. */
  static String spoken(Subject subject) {
    return Stream.of(
            Optional.of(Look.typeOf(subject).word() + " " + subject.name()),
            Optional.of(Look.syncOf(subject).word()),
            subject.health().map(Health::label),
            RowFlag.of(subject).map(Look::word))
        .flatMap(Optional::stream)
        .collect(Collectors.joining(", "));
  }

  private static Node name(Subject subject) {
    Label name = Controls.label(subject.name(), "name", "depth-" + subject.path().size());
    name.setGraphic(new FontIcon(Look.typeOf(subject).icon()));
    return RowFlag.of(subject).<Node>map(flag -> new FlaggedName(name, flag)).orElse(name);
  }

  private static Node value(Subject subject, Function<RowText, String> side) {
    RowText row = RowText.of(subject);
    String text = side.apply(row);
    Label label = Controls.label(side.apply(row.shortened()), "value");
    if (subject instanceof Subject.OfService && !text.isEmpty()) {
      label.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS); // the tag matters more than the registry
      label.setTooltip(new Tooltip(text));
      subject.fields().stream()
          .flatMap(field -> ImageCase.of(field).stream())
          .findFirst()
          .ifPresent(image ->
              label.getStyleClass().add(image == ImageCase.RESPELLED ? "respelled" : "differs"));
    }
    return label;
  }

  private static Node health(Subject subject) {
    return subject
        .health()
        .map(health -> Controls.styled(Look.of(health).badge(), "health-" + health.word()))
        .orElseGet(Label::new);
  }

  private static TreeTableColumn<Subject, Subject> column(
      String title, double least, double usual, double most, Function<Subject, Node> draw) {
    TreeTableColumn<Subject, Subject> column = new TreeTableColumn<>(title);
    column.setMinWidth(least);
    column.setPrefWidth(usual);
    column.setMaxWidth(most);
    column.setSortable(false);
    column.setReorderable(false);
    column.setCellValueFactory(cell -> cell.getValue().valueProperty());
    column.setCellFactory(ignored ->
        new TreeTableCell<>() {
          @Override
          protected void updateItem(@Nullable Subject subject, boolean empty) {
            super.updateItem(subject, empty);
            setGraphic(empty || subject == null ? null : draw.apply(subject));
            setAccessibleText(empty || subject == null ? null : spoken(subject));
          }
        });
    return column;
  }
}
