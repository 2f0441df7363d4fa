package dev.driftline.app.ui.resolve;

import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.setup.Sheet;
import java.util.function.Supplier;
import javafx.scene.control.Button;

/** The button that writes what a sheet shows, closes it and reads the fleet again. */
final class WriteButton {
  private WriteButton() {}

  static Button of(String text, Sheet sheet, ResolutionsModel model, Supplier<Runnable> write) {
    return of(text, sheet, model, write, () -> {});
  }

  /**
   * {@code write} is asked on the window's thread, where it can read the form, for the slow work.
   */
  static Button of(
      String text, Sheet sheet, ResolutionsModel model, Supplier<Runnable> write, Runnable then) {
    return Controls.button(
        text,
        null,
        () -> {
          Runnable work = write.get();
          sheet.attempt(
              "Writing…",
              () -> {
                work.run();
                return true;
              },
              _ -> {
                sheet.close();
                then.run();
                model.fleet().refresh();
              });
        },
        Styles.ACCENT);
  }
}
