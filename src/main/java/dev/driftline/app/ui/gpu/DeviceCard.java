package dev.driftline.app.ui.gpu;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.SurveyPage;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.drift.survey.GpuMap;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One device: who is declared on it, and who holds it. */
final class DeviceCard extends VBox {
  DeviceCard(GpuMap.Device device) {
    Look state = state(device);
    getStyleClass().addAll("device", state.tone().styleClass());
    Label id =
        Controls.explained(
            Controls.label(
                device.id().matches("\\d+") ? "GPU " + device.id() : device.id(), "host-name"),
            device.id());
    id.setGraphic(new Icon(Feather.CPU));
    getChildren().add(Controls.row(id, new Spacer(), state.pill()));
    if (!device.description().isEmpty()) {
      getChildren().add(Controls.paragraph(device.description(), "muted"));
    }
    getChildren()
        .addAll(
            SurveyPage.title("DECLARED"),
            device.declared().isEmpty()
                ? Controls.label("By no stack", "muted")
                : Controls.paragraph(String.join("\n", device.declared())),
            SurveyPage.title("HELD BY"));
    if (device.holders().isEmpty()) {
      getChildren().add(Controls.label("Nothing", "muted"));
    }
    for (GpuMap.Holder holder : device.holders()) {
      getChildren()
          .add(
              Controls.row(
                  Controls.explained(
                      new Label(holder.container()), holder.owner() + ", through " + holder.how()),
                  new Spacer(),
                  Controls.rigid(use(holder.use()).badge())));
      Optional.ofNullable(holder.check())
          .ifPresent(said -> getChildren().add(Controls.paragraph(said, "muted")));
    }
  }

  private static Look state(GpuMap.Device device) {
    if (device.presence() == GpuMap.Presence.ABSENT) {
      return new Look(Feather.X_CIRCLE, "Not on this host", Tone.DANGER);
    }
    if (device.pinnedTwice()) {
      return new Look(Feather.ALERT_TRIANGLE, "Pinned by several", Tone.WARNING);
    }
    if (!device.holders().isEmpty()) {
      return new Look(Feather.LOCK, "Held", Tone.ACCENT);
    }
    if (device.declared().isEmpty()) {
      return new Look(Feather.CIRCLE, "Free", Tone.SUCCESS);
    }
    return new Look(
        Feather.CIRCLE,
        device.id().equals(GpuMap.ANYWHERE) ? "Declared" : "Not held",
        Tone.NEUTRAL);
  }

  private static Look use(GpuMap.Use use) {
    return switch (use) {
      case RESERVED -> new Look(Feather.BOOKMARK, use.label(), Tone.NEUTRAL);
      case WORKING -> new Look(Feather.CHECK_CIRCLE, use.label(), Tone.SUCCESS);
      case FAILING -> new Look(Feather.X_CIRCLE, use.label(), Tone.DANGER);
    };
  }
}
