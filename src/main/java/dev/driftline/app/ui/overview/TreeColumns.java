package dev.driftline.app.ui.overview;

import dev.driftline.app.ui.kit.Badge;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.HealthLook;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.state.ImageCase;
import dev.driftline.app.ui.state.Same;
import dev.driftline.app.ui.state.Subject;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TreeTableCell;
import javafx.scene.control.TreeTableColumn;
import org.jspecify.annotations.Nullable;

/** The tree's columns, and how each draws a row. */
record TreeColumns(OverviewViewModel model) {
  /** Finite, since the table adds these up, and with an infinite sum lets no column grow. */
  private static final double WIDEST = 5000;

  List<TreeTableColumn<Subject, Subject>> all() {
    return List.of(
        column("Name", 164, 240, WIDEST, FlaggedName::new, TreeColumns::name),
        column("Desired", 78, 120, WIDEST, TreeColumns::valueLabel, value(RowText::desired)),
        column("Actual", 78, 120, WIDEST, TreeColumns::valueLabel, value(RowText::actual)),
        column("Drift", 116, 116, 116, Badge::new, (badge, row) -> badge.show(Look.syncOf(row))),
        column("Health", 114, 114, 114, () -> new Badge("health"), TreeColumns::health));
  }

  /** The whole row as a sentence, for a screen reader. */
  static String spoken(Subject subject) {
    return Look.typeOf(subject).word()
        + " "
        + subject.name()
        + ", "
        + Look.syncOf(subject).word()
        + HealthLook.of(subject).map(health -> ", " + health.word()).orElse("")
        + RowFlag.of(subject).map(flag -> ", " + flag.word()).orElse("");
  }

  private static void name(FlaggedName name, Subject subject) {
    name.show(subject, RowFlag.of(subject).orElse(null));
  }

  private static Label valueLabel() {
    return Controls.label("", "value");
  }

  private static BiConsumer<Label, Subject> value(Function<RowText, String> side) {
    return (label, subject) -> {
      RowText row = RowText.of(subject);
      String text = side.apply(row);
      boolean image = subject instanceof Subject.OfService && !text.isEmpty();
      label.setText(side.apply(row.shortened()));
      // The tag matters more than the registry.
      label.setTextOverrun(image ? OverrunStyle.LEADING_ELLIPSIS : OverrunStyle.ELLIPSIS);
      Controls.explained(label, image ? text : "");
      ImageCase found = image ? ImageCase.among(subject.fields()).orElse(null) : null;
      Controls.inState(label, "respelled", found == ImageCase.RESPELLED);
      Controls.inState(label, "differs", found != null && found != ImageCase.RESPELLED);
    };
  }

  private static void health(Badge badge, Subject subject) {
    Optional<Look> health = HealthLook.of(subject);
    badge.setVisible(health.isPresent());
    health.ifPresent(badge::show);
  }

  /** A cell keeps its node from row to row, since styling a new one is most of a frame's work. */
  private <N extends Node> TreeTableColumn<Subject, Subject> column(
      String title,
      double least,
      double usual,
      double most,
      Supplier<N> make,
      BiConsumer<N, Subject> draw) {
    TreeTableColumn<Subject, Subject> column = new TreeTableColumn<>(title);
    column.setMinWidth(least);
    column.setPrefWidth(usual);
    column.setMaxWidth(most);
    column.setSortable(false);
    column.setReorderable(false);
    column.setCellValueFactory(cell -> cell.getValue().valueProperty());
    column.setCellFactory(ignored ->
        new TreeTableCell<>() {
          private final N node = make.get();

          {
            node.setVisible(false);
            setGraphic(node);
          }

          @Override
          protected boolean isItemChanged(Subject before, Subject after) {
            return !Same.instance(before, after);
          }

          @Override
          protected void updateItem(@Nullable Subject subject, boolean empty) {
            super.updateItem(subject, empty);
            node.setVisible(subject != null);
            if (subject != null) {
              draw.accept(node, subject);
            }
            boolean old = subject != null && model.isLastKnown(subject);
            Controls.inState(this, "last-known", old);
            setAccessibleText(
                subject == null ? null : (old ? "Last known: " : "") + spoken(subject));
          }
        });
    return column;
  }
}
