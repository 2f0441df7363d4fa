package dev.driftline;

import dev.driftline.cli.Cli;
import dev.driftline.cli.Terminal;
import dev.driftline.model.Desk;
import dev.driftline.startup.StaleCache;
import dev.driftline.startup.WarmUp;
import dev.driftline.ui.Window;
import dev.driftline.workspace.SourceAccess;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Starts Driftline: a command when one is named, and otherwise the window. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    if (StaleCache.inUse()) {
      StaleCache.bypass(Main.class, arguments);
    } else {
      WarmUp.start();
      Desk desk = Desk.current();
      System.exit(new Cli(desk, Terminal.system(desk), Main::openWindow).run(arguments));
    }
  }

  /** A method of its own, so that no command loads a JavaFX class. */
  private static void openWindow(
      Desk desk, @Nullable Path workspaceFile, boolean demo, SourceAccess access) {
    Window.open(desk, workspaceFile, demo, access);
  }
}
