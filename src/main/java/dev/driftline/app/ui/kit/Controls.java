package dev.driftline.app.ui.kit;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ClipboardContent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** Makes plain controls in the window's manner. */
public final class Controls {
  /** The style class of a dialog's main button that Enter must not press. */
  public static final String BY_CLICK_ONLY = "by-click-only";

  private Controls() {}

  public static <T extends Node> T styled(T node, String... styleClasses) {
    node.getStyleClass().addAll(styleClasses);
    return node;
  }

  /** Unlike a change of style class, this has JavaFX match no selector anew. */
  public static void inState(Node node, String pseudoClass, boolean active) {
    node.pseudoClassStateChanged(PseudoClass.getPseudoClass(pseudoClass), active);
  }

  public static <T extends Node> T withId(String id, T node) {
    node.setId(id);
    return node;
  }

  /** Keeps its width when its neighbours run out of room. */
  public static <T extends Region> T rigid(T region) {
    region.setMinWidth(Region.USE_PREF_SIZE);
    return region;
  }

  public static Label label(String text, String... styleClasses) {
    return styled(new Label(text), styleClasses);
  }

  /** Text that wraps, is never cut short, and can be copied. */
  public static Label paragraph(String text, String... styleClasses) {
    Label label = label(text, styleClasses);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return copyable(label, label::getText);
  }

  /** A line of a unified diff, coloured by its sign. */
  public static Label diffLine(String line) {
    return paragraph(
        line,
        "mono",
        line.startsWith("+") ? "added" : (line.startsWith("-") ? "removed" : "muted"));
  }

  public static <T extends Node> T copyable(T node, Supplier<String> text) {
    node.setOnContextMenuRequested(event -> {
      MenuItem copy = menuItem("Copy", Feather.COPY, () -> copy(text.get()));
      new ContextMenu(copy)
          .show(node.getScene().getWindow(), event.getScreenX(), event.getScreenY());
      event.consume();
    });
    return node;
  }

  public static void copy(String text) {
    ClipboardContent content = new ClipboardContent();
    content.putString(text);
    Clipboard.getSystemClipboard().setContent(content);
  }

  public static Button button(
      String text, @Nullable Ikon icon, Runnable action, String... styleClasses) {
    Button button = new Button(text, icon == null ? null : new Icon(icon));
    button.setMnemonicParsing(false);
    button.setOnAction(event -> action.run());
    return rigid(styled(button, styleClasses));
  }

  public static Hyperlink link(String text, @Nullable Ikon icon, Runnable action) {
    Hyperlink link = new Hyperlink(text, icon == null ? null : new Icon(icon));
    link.setOnAction(event -> action.run());
    return link;
  }

  public static MenuItem menuItem(String text, Ikon icon, Runnable action) {
    MenuItem item = new MenuItem(text, new Icon(icon));
    item.setOnAction(event -> action.run());
    return item;
  }

  /** With a shortcut, unless that is empty. It does nothing while {@code blocked}. */
  public static MenuItem menuItem(
      String text, Ikon icon, String shortcut, ObservableValue<Boolean> blocked, Runnable action) {
    MenuItem item =
        menuItem(
            text,
            icon,
            () -> {
              if (!blocked.getValue()) {
                action.run();
              }
            });
    item.setAccelerator(shortcut.isEmpty() ? null : KeyCombination.valueOf(shortcut));
    return item;
  }

  /** Takes the key before the node's children get it. */
  public static void onKey(Node node, KeyCode key, Runnable action) {
    node.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == key) {
            action.run();
            event.consume();
          }
        });
  }

  /**
   * Enter anywhere in a form presses its main button, unless the focus is on something else that
   * takes Enter.
   */
  public static void onEnter(Node form, Button main) {
    form.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ENTER
          && !(event.getTarget() instanceof Button
              || event.getTarget() instanceof Hyperlink
              || event.getTarget() instanceof TextArea)) {
        main.fire();
        event.consume();
      }
    });
  }

  /** The one that Enter presses. Trust, approval and what destroys take a click. */
  public static Optional<Button> mainOf(List<Button> buttons) {
    return buttons.stream()
        .filter(button ->
            button.getStyleClass().contains(Styles.ACCENT)
                && !button.getStyleClass().contains(BY_CLICK_ONLY))
        .findFirst();
  }

  public static VBox card(HBox heading, Node... parts) {
    VBox card = styled(new VBox(styled(heading, "card-heading")), "field-card");
    card.getChildren().addAll(parts);
    return card;
  }

  /** Says more to the pointer and to a screen reader alike; nothing, if {@code help} is empty. */
  public static <T extends Labeled> T explained(T control, String help) {
    control.setAccessibleHelp(help);
    // A tooltip is a window with a scene of its own, so it is made only when it may be needed.
    Runnable offer = () -> control.setTooltip(help.isEmpty() ? null : new Tooltip(help));
    control.setOnMouseEntered(event -> offer.run());
    if (control.getTooltip() != null && !control.getTooltip().getText().equals(help)) {
      offer.run();
    }
    return control;
  }

  public static <T extends Node> T shownWhen(ObservableValue<Boolean> condition, T node) {
    node.visibleProperty().bind(condition);
    node.managedProperty().bind(condition);
    return node;
  }

  public static HBox row(Node... children) {
    return styled(new HBox(children), "row");
  }

  public static ScrollPane scrolling(Node content) {
    ScrollPane pane = new ScrollPane(content);
    pane.setFitToWidth(true);
    pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    VBox.setVgrow(pane, Priority.ALWAYS);
    return pane;
  }
}
