package dev.driftline.feature.adopt;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.StackId;
import dev.driftline.desired.edit.WorkspaceEditor;
import dev.driftline.desired.workspace.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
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
        made.add(Files.createFile(folder.resolve(file.getKey()), access(file.getKey())));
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

  private FileAttribute<?>[] access(String name) {
    return name.equals(Draft.ENV_FILE)
            && folder.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
        }
        : new FileAttribute<?>[0];
  }
}
