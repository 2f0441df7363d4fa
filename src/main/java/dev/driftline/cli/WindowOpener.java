package dev.driftline.cli;

import dev.driftline.model.Desk;
import dev.driftline.workspace.SourceAccess;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Opens the window and blocks until it is closed. It keeps JavaFX out of the commands. */
@FunctionalInterface
public interface WindowOpener {
  void open(Desk desk, @Nullable Path workspaceFile, boolean demo, SourceAccess access);
}
