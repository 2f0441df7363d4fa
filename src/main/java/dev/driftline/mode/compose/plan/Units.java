package dev.driftline.mode.compose.plan;

import dev.driftline.mode.compose.plan.ComposeOperation.Deliver;
import dev.driftline.mode.compose.plan.ComposeOperation.OnReplica;
import dev.driftline.mode.compose.plan.ComposeOperation.Recover;
import dev.driftline.mode.compose.plan.ComposeOperation.RecreateNetwork;
import dev.driftline.mode.compose.plan.ComposeOperation.Replace;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Groups the operations that stand or fall together: a container with those that are tied to it or
 * in its way, a network with all on it, and a file with all that mount it. Other replicas stand
 * alone, and so change one by one.
 */
public final class Units {
  private final Map<String, String> tiedTo = new HashMap<>();

  private Units() {}

  /** A key for each operation; those of one unit have the same key. */
  public static List<String> of(List<ComposeOperation> operations) {
    Units units = new Units();
    for (ComposeOperation operation : operations) {
      if (operation instanceof OnReplica step) {
        step.service().parents().forEach(parent -> units.tie(step.service().name(), parent));
        step.inTheWay().forEach(holder -> units.tie(step.service().name(), holder.service()));
      } else if (operation instanceof Recover recover && recover.service() != null) {
        DesiredService service = recover.service();
        service.parents().forEach(parent -> units.tie(service.name(), parent));
      } else if (operation instanceof ComposeOperation.Restore restore) {
        restore.attached().forEach(container -> units.tie(container.service(), restore.target()));
        restore
            .placements()
            .forEach(placement -> units.tie(placement.part().service(), restore.target()));
      } else if (operation instanceof Deliver deliver) {
        deliver.services().forEach(service -> units.tie(service, deliver.target()));
      } else if (operation instanceof RecreateNetwork network) {
        network
            .inTheWay()
            .forEach(holder -> units.tie("network " + holder.name(), network.target()));
        network.attached().forEach(container -> units.tie(container.service(), network.target()));
        for (ComposeOperation other : operations) {
          if (other instanceof OnReplica step
              && step.service().networks().contains(network.network().name())) {
            units.tie(step.service().name(), network.target());
          }
        }
      }
    }
    return IntStream.range(0, operations.size())
        .mapToObj(index -> units.key(operations, index))
        .toList();
  }

  private String key(List<ComposeOperation> operations, int index) {
    ComposeOperation operation = operations.get(index);
    if (operation instanceof ComposeOperation.BackUp) {
      return key(operations, index + 1);
    }
    if (operation instanceof OnReplica step) {
      return replica(step.service().name(), step.number());
    }
    if (operation instanceof Recover recover && !isReplacedAgain(recover, operations)) {
      return replica(recover.pair().old().service(), recover.pair().replacement().number());
    }
    return operation instanceof RecreateNetwork
            || operation instanceof Deliver
            || operation instanceof ComposeOperation.Restore
        ? root(operation.target())
        : "step " + index;
  }

  private String replica(String service, int number) {
    return tiedTo.containsKey(service) ? root(service) : service + " " + number;
  }

  /** That one is confirmed first, so that no replica ever has three containers. */
  private static boolean isReplacedAgain(Recover recover, List<ComposeOperation> operations) {
    return operations.stream()
        .anyMatch(other ->
            other instanceof Replace replace
                && replace.old().id().equals(recover.pair().replacement().id()));
  }

  private void tie(String one, String other) {
    String root = root(other);
    tiedTo.put(root(one), root);
    tiedTo.put(root, root);
  }

  private String root(String name) {
    String next = tiedTo.getOrDefault(name, name);
    return next.equals(name) ? name : root(next);
  }
}
