package dev.driftline.app.ui.detail;

import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.base.StackId;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Asks before a change to the workspace file, or says that there is none to change. */
record WorkspaceQuestion(FleetViewModel fleet, Prompts prompts) {
  /** {@code change} gets the file, and where to report a failure. */
  void ask(String verb, StackId stack, String effect, BiConsumer<Path, Consumer<String>> change) {
    String title = verb + " " + stack + "?";
    Consumer<String> failed = why -> prompts.ask("The workspace was not changed", why, "Close");
    fleet
        .editableFile()
        .ifPresentOrElse(
            file ->
                prompts.ask(
                    title,
                    effect,
                    "Cancel",
                    new Prompts.Answer(verb, () -> change.accept(file, failed), Styles.ACCENT)),
            () -> prompts.ask(title, effect + "\n\nA recorded fleet cannot be changed.", "Close"));
  }
}
