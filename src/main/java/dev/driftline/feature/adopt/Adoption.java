package dev.driftline.feature.adopt;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.AtomicFiles;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.PrivateFiles;
import dev.driftline.base.StackId;
import dev.driftline.desired.edit.WorkspaceEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A new stack that was compared with what runs, and is not written yet.
 *
 * @param entry its keys in the workspace file
 * @param inSync whether it will compare in sync
 * @param notes what the operator should know before the first sync
 */
public record Adoption(
    StackId stack,
    Path workspace,
    ObjectNode entry,
    Path folder,
    Draft draft,
    boolean inSync,
    List<String> notes) {
  public List<Path> files() {
    return draft.files().keySet().stream().map(folder::resolve).toList();
  }

  /** Writes all or nothing, and never over a file. */
  public void write(Computer computer) {
    List<Path> made = new ArrayList<>();
    try {
      if (!Files.isDirectory(folder)) {
        made.add(Files.createDirectories(folder));
      }
      for (Map.Entry<String, String> file : draft.files().entrySet()) {
        Path path = folder.resolve(file.getKey());
        made.add(
            file.getKey().equals(Draft.ENV_FILE)
                ? PrivateFiles.createFile(path)
                : Files.createFile(path));
        Files.writeString(made.getLast(), file.getValue());
      }
      WorkspaceEditor.addStack(workspace, stack.name(), entry, computer);
      made.clear();
    } catch (IOException e) {
      throw new DriftlineException(
          "Cannot write the stack to " + folder + ": " + AtomicFiles.reason(e) + ".", e);
    } finally {
      made.reversed().forEach(path -> path.toFile().delete());
    }
  }
}
