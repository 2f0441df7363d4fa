package dev.driftline.app.ui.state;

import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;

/** What kind of page the window as a whole must show. */
public enum Situation {
  OPENING,
  /** The workspace cannot be read. */
  BROKEN,
  /** There is no workspace, and no engine on this computer either. */
  NO_ENGINE,
  /** There is no workspace, so the local engine is shown. */
  LOCAL_ENGINE,
  DEMO,
  WORKSPACE;

  public static ObservableValue<Situation> of(FleetViewModel model) {
    return Bindings.createObjectBinding(
        () -> judge(model), model.fleet(), model.failure(), model.hosts());
  }

  private static Situation judge(FleetViewModel model) {
    if (model.failure().getValue() != null) {
      return BROKEN;
    }
    if (model.fleet().getValue() == null) {
      return OPENING;
    }
    if (model.isRecorded()) {
      return DEMO;
    }
    if (model.workspaceFile().isPresent()) {
      return WORKSPACE;
    }
    return model.hosts().getValue().stream().allMatch(host -> host.error().isPresent())
        ? NO_ENGINE
        : LOCAL_ENGINE;
  }
}
