package dev.driftline.desired.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.driftline.base.AtomicFiles;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.InputException;
import dev.driftline.base.StackId;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.desired.workspace.Workspaces;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Changes a workspace file and keeps its comments, order, encoding and line ends. An edit that
 * would not leave a valid workspace throws a {@link DriftlineException} and writes nothing. Each
 * method returns whether the file had to change.
 */
public final class WorkspaceEditor {
  private WorkspaceEditor() {}

  /** {@code path} lists the keys from the top down. Missing mappings on the way are made. */
  public static boolean set(Path file, List<String> path, JsonNode value, Computer computer) {
    return edit(file, computer, bytes -> YamlEdit.apply(bytes, file, path, value));
  }

  /** Writes all of the edits or none, in one step. */
  public static boolean change(Path file, Computer computer, Consumer<WorkspaceEdits> making) {
    return edit(
        file,
        computer,
        bytes -> {
          WorkspaceEdits edits = new WorkspaceEdits(file, bytes);
          making.accept(edits);
          return edits.bytes();
        });
  }

  /** The workspace as {@link #change} would leave it. Nothing is written. */
  public static Workspace preview(Path file, Computer computer, Consumer<WorkspaceEdits> making) {
    WorkspaceEdits edits = new WorkspaceEdits(file, new FolderFiles().read(file));
    making.accept(edits);
    return Workspaces.parse(edits.bytes(), file, computer);
  }

  /** Sets an override, so that the consent does not reach a host that is added later. */
  public static boolean takeOver(Path file, StackId stack, Computer computer) {
    Workspace workspace = Workspaces.read(file, computer);
    Optional<StackConfig> known =
        Stream.concat(
                workspace.stacks().stream(), workspace.discovery().settings().values().stream())
            .filter(config -> config.id().equals(stack))
            .findFirst();
    if (known.isEmpty() && !workspace.discovers(stack.host())) {
      throw new DriftlineException("The workspace does not declare " + stack + ".");
    }
    List<String> path = List.of("stacks", stack.name(), "overrides", stack.host(), "take_over");
    return known.filter(StackConfig::takeOver).isEmpty()
        && set(file, path, BooleanNode.TRUE, computer);
  }

  /** Refuses a name that the file already has. */
  public static void addStack(Path file, String name, JsonNode keys, Computer computer) {
    edit(file, computer, bytes -> plusStack(bytes, file, name, keys));
  }

  /** The workspace as {@link #addStack} would leave it. Nothing is written. */
  public static Workspace withStack(Path file, String name, JsonNode keys, Computer computer) {
    return Workspaces.parse(
        plusStack(new FolderFiles().read(file), file, name, keys), file, computer);
  }

  private static byte[] plusStack(byte[] bytes, Path file, String name, JsonNode keys) {
    if (YamlEdit.meaning(bytes, file).path("stacks").has(name)) {
      throw new DriftlineException("The workspace already has a stack named " + name + ".");
    }
    return YamlEdit.apply(bytes, file, List.of("stacks", name), keys);
  }

  static boolean edit(Path named, Computer computer, UnaryOperator<byte[]> change) {
    Path file = computer.workingDirectory().resolve(named);
    byte[] before = new FolderFiles().read(file);
    Workspaces.document(before, file);
    byte[] after = change.apply(before);
    if (Arrays.equals(before, after)) {
      return false;
    }
    try {
      Workspaces.parse(after, file, computer);
      AtomicFiles.write(file, after);
      return true;
    } catch (InputException e) {
      throw new DriftlineException("This change would break the workspace. " + e.getMessage(), e);
    } catch (IOException e) {
      throw new DriftlineException("Cannot write " + file + ": " + AtomicFiles.reason(e) + ".", e);
    }
  }
}
