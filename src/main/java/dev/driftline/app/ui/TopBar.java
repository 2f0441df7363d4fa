package dev.driftline.app.ui;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.state.FleetViewModel;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ToggleButton;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The product's name, a tab for each top-level view, Refresh and the menu. */
final class TopBar extends HBox {
  /** Below this width, tabs go without their icons, and buttons without their words. */
  private static final double ROOMY = 1270;

  TopBar(
      FleetViewModel fleet,
      List<TopLevelView> views,
      ObjectProperty<TopLevelView> shown,
      MainMenu menu) {
    getStyleClass().add("top-bar");
    widthProperty()
        .subscribe(width ->
            Controls.inState(
                this, "narrow", width.doubleValue() > 0 && width.doubleValue() < ROOMY));
    ImageView logo = new ImageView(Shell.icon(48));
    logo.setFitWidth(24);
    logo.setFitHeight(24);
    getChildren()
        .add(Controls.styled(Controls.row(logo, Controls.label("Driftline", "product")), "brand"));
    for (TopLevelView view : views) {
      ToggleButton tab = new ToggleButton(view.title(), new Icon(view.icon()));
      Controls.rigid(tab).getStyleClass().setAll("view-tab");
      shown.subscribe(current -> tab.setSelected(view.equals(current)));
      tab.setOnAction(event -> {
        shown.set(view);
        tab.setSelected(true);
      });
      getChildren().add(tab);
    }

    Button refresh =
        Controls.withId(
            "refresh", Controls.button("Refresh", Feather.REFRESH_CW, fleet::refresh, Styles.FLAT));
    getChildren()
        .addAll(
            new Spacer(),
            Controls.explained(refresh, "Read the files and the hosts again (F5)"),
            menu);
  }
}
