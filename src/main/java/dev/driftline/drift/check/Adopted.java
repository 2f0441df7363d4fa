package dev.driftline.drift.check;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.desired.workspace.StackConfig;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Hand-started containers that the workspace has adopted. The engine cannot label a container, so
 * they are read as if they had Compose's labels. Their replacements really have them.
 */
public final class Adopted {
  private static final String NO_HASH = "adopted";

  private Adopted() {}

  public static Inventory into(Inventory host, List<StackConfig> stacks) {
    Map<String, Container> adopted = new HashMap<>();
    for (StackConfig stack : stacks) {
      stack
          .adopted()
          .forEach((service, id) ->
              host.container(id)
                  .ifPresent(
                      container -> adopted.put(id, labelled(container, stack.project(), service))));
    }
    List<Container> containers =
        host.containers().stream()
            .map(container -> adopted.getOrDefault(container.id(), container))
            .toList();
    return host.withContainers(containers);
  }

  /** What its first replacement will do. */
  public static String prospect(String container) {
    return container
        + " was started by hand and has no Compose labels, so docker compose does not see it yet. "
        + "A sync leaves it running while nothing differs. The first sync that must recreate it, or a redeploy, stops it "
        + "and starts a labelled container of the same name on the same volumes, anonymous ones included. "
        + "What it wrote outside its volumes then goes into a backup.";
  }

  public static boolean is(Container container) {
    return container.label(ComposeLabels.CONFIG_HASH).equals(NO_HASH);
  }

  private static Container labelled(Container container, String project, String service) {
    ObjectNode json = container.json().deepCopy();
    json.withObjectProperty("Config")
        .withObjectProperty("Labels")
        .put(ComposeLabels.PROJECT, project)
        .put(ComposeLabels.SERVICE, service)
        .put(ComposeLabels.CONFIG_HASH, NO_HASH);
    return new Container(json);
  }
}
