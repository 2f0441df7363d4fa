package dev.driftline.desired.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Computer;
import dev.driftline.base.Hold;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.base.StackId;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Places and lifts ignores and holds in a workspace file. Each returns whether the file changed.
 */
public record Exemptions(Path file, Computer computer) {
  private static final int STACK_DEPTH = 2;

  /** On all of the stack's hosts, so also on those whose override has a list of its own. */
  public boolean ignore(String stack, String pattern) {
    return editIgnores(
        stack,
        patterns -> {
          if (!patterns.contains(pattern)) {
            patterns.add(pattern);
          }
        });
  }

  public boolean stopIgnoring(String stack, String pattern) {
    return editIgnores(stack, patterns -> patterns.remove(pattern));
  }

  /**
   * Leaves a mount, or a folder of the containers' own files, out of the stack's backups on all of
   * its hosts.
   */
  public boolean skipBackup(String stack, String target) {
    return WorkspaceEditor.change(
        file,
        computer,
        edits ->
            edits.set(
                Json.array(
                    changed(
                        edits.get("stacks", stack, "backup", "skip"),
                        targets -> {
                          if (!targets.contains(target)) {
                            targets.add(target);
                          }
                        })),
                "stacks",
                stack,
                "backup",
                "skip"));
  }

  /** A hotfix is made on one host, so the hold is that host's override. */
  public boolean hold(StackId stack, Hold hold) {
    ObjectNode entry =
        Json.object().put("reason", hold.reason()).put("until", hold.until().toString());
    return WorkspaceEditor.set(
        file,
        List.of("stacks", stack.name(), "overrides", stack.host(), "holds", hold.field()),
        entry,
        computer);
  }

  /** A hold that was written for the whole stack is lifted on all of its hosts. */
  public boolean lift(StackId stack, String field) {
    return WorkspaceEditor.edit(
        file,
        computer,
        bytes -> {
          byte[] rest =
              YamlEdit.prune(
                  bytes,
                  new Origin(file, 0),
                  List.of("stacks", stack.name(), "overrides", stack.host(), "holds", field),
                  STACK_DEPTH);
          return YamlEdit.prune(
              rest,
              new Origin(file, 0),
              List.of("stacks", stack.name(), "holds", field),
              STACK_DEPTH);
        });
  }

  private boolean editIgnores(String stack, Consumer<List<String>> change) {
    return WorkspaceEditor.edit(
        file,
        computer,
        bytes -> {
          JsonNode keys = YamlEdit.meaning(bytes, file).path("stacks").path(stack);
          List<String> common = changed(keys.path("ignore"), change);
          List<String> path = List.of("stacks", stack, "ignore");
          byte[] edited =
              YamlEdit.apply(bytes, file, path, common.isEmpty() ? null : Json.array(common));
          for (Map.Entry<String, JsonNode> host : keys.path("overrides").properties()) {
            if (host.getValue().has("ignore")) {
              edited =
                  YamlEdit.apply(
                      edited,
                      file,
                      List.of("stacks", stack, "overrides", host.getKey(), "ignore"),
                      Json.array(changed(host.getValue().path("ignore"), change)));
            }
          }
          return edited;
        });
  }

  private static List<String> changed(JsonNode written, Consumer<List<String>> change) {
    List<String> patterns =
        new ArrayList<>(written.isTextual() ? List.of(written.asText()) : Json.strings(written));
    change.accept(patterns);
    return patterns;
  }
}
