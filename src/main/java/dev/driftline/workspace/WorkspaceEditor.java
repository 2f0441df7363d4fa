package dev.driftline.workspace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.driftline.model.Desk;
import dev.driftline.model.DriftlineException;
import dev.driftline.model.InputException;
import dev.driftline.report.StackId;
import dev.driftline.source.FolderFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Changes a workspace file and keeps its comments, order, encoding and line ends. An edit that
 * would not leave a valid workspace throws a {@link DriftlineException} and writes nothing. Each
 * method returns whether the file had to change.
 */
public final class WorkspaceEditor {
  private WorkspaceEditor() {}

  /** {@code path} lists the keys from the top down. Missing mappings on the way are made. */
  public static boolean set(Path file, List<String> path, JsonNode value, Desk desk) {
    return edit(file, path, value, desk);
  }

  public static boolean remove(Path file, List<String> path, Desk desk) {
    return edit(file, path, null, desk);
  }

  /** Writes all of the edits or none, in one step. */
  public static boolean change(Path file, Desk desk, Consumer<WorkspaceEdits> making) {
    return edit(
        file,
        desk,
        bytes -> {
          WorkspaceEdits edits = new WorkspaceEdits(file, bytes);
          making.accept(edits);
          return edits.bytes();
        });
  }

  /** Sets an override, so that the consent does not reach a host that is added later. */
  public static boolean takeOver(Path file, StackId stack, Desk desk) {
    StackConfig declared =
        Workspaces.read(file, desk).stacks().stream()
            .filter(config -> config.id().equals(stack))
            .findFirst()
            .orElseThrow(
                () -> new DriftlineException("The workspace does not declare " + stack + "."));
    List<String> path = List.of("stacks", stack.name(), "overrides", stack.host(), "take_over");
    return !declared.takeOver() && set(file, path, BooleanNode.TRUE, desk);
  }

  /** Refuses a name that the file already has. */
  public static void addStack(Path file, String name, JsonNode keys, Desk desk) {
    edit(file, desk, bytes -> plusStack(bytes, file, name, keys));
  }

  /** The workspace as {@link #addStack} would leave it. Nothing is written. */
  public static Workspace withStack(Path file, String name, JsonNode keys, Desk desk) {
    return Workspaces.parse(plusStack(new FolderFiles().read(file), file, name, keys), file, desk);
  }

  private static byte[] plusStack(byte[] bytes, Path file, String name, JsonNode keys) {
    if (YamlEdit.meaning(bytes, file).path("stacks").has(name)) {
      throw new DriftlineException("The workspace already has a stack named " + name + ".");
    }
    return YamlEdit.apply(bytes, file, List.of("stacks", name), keys);
  }

  private static boolean edit(Path named, List<String> path, @Nullable JsonNode value, Desk desk) {
    return edit(named, desk, bytes -> YamlEdit.apply(bytes, named, path, value));
  }

  static boolean edit(Path named, Desk desk, UnaryOperator<byte[]> change) {
    Path file = desk.workingDirectory().resolve(named);
    byte[] before = new FolderFiles().read(file);
    Workspaces.document(before, file);
    byte[] after = change.apply(before);
    if (Arrays.equals(before, after)) {
      return false;
    }
    try {
      Workspaces.parse(after, file, desk);
      AtomicFiles.write(file, after);
      return true;
    } catch (InputException e) {
      throw new DriftlineException("This change would break the workspace. " + e.getMessage(), e);
    } catch (IOException e) {
      throw new DriftlineException("Cannot write " + file + ": " + AtomicFiles.reason(e) + ".", e);
    }
  }
}
