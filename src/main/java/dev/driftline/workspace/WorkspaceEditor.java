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

  private static boolean edit(Path named, List<String> path, @Nullable JsonNode value, Desk desk) {
    Path file = desk.workingDirectory().resolve(named);
    byte[] before = new FolderFiles().read(file);
    byte[] after = YamlEdit.apply(before, file, path, value);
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
