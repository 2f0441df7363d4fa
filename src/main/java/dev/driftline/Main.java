package dev.driftline;

import dev.driftline.actual.transport.AskPass;
import dev.driftline.app.cli.Cli;
import dev.driftline.app.cli.output.Terminal;
import dev.driftline.app.startup.StaleCache;
import dev.driftline.app.ui.Window;
import dev.driftline.base.Computer;
import dev.driftline.desired.workspace.SourceAccess;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Starts Driftline: a command when one is named, and otherwise the window. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    Computer computer = Computer.current();
    if (AskPass.isCalled(computer)) {
      AskPass.main(arguments);
    } else if (StaleCache.inUse()) {
      StaleCache.bypass(Main.class, arguments);
    } else {

      System.exit(new Cli(computer, Terminal.system(computer), Main::openWindow).run(arguments));
    }
  }

  /** A method of its own, so that no command loads a JavaFX class. */
  private static void openWindow(
      Computer computer, @Nullable Path workspaceFile, boolean demo, SourceAccess access) {
    Window.open(computer, workspaceFile, demo, access);
  }
}
