package dev.driftline.app.cli.options;

import dev.driftline.base.Computer;
import dev.driftline.desired.workspace.SourceAccess;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Opens the window and blocks until it is closed. It keeps JavaFX out of the commands. */
@FunctionalInterface
public interface WindowOpener {
  void open(Computer computer, @Nullable Path workspaceFile, boolean demo, SourceAccess access);
}
