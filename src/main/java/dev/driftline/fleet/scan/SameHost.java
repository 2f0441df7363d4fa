package dev.driftline.fleet.scan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.HostDisk;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.drift.check.ContainerHealth;
import dev.driftline.drift.check.Lifetime;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Whether two reads of a host are bound to give the same verdicts. Everything counts, but for the
 * few things named here that change on a quiet host.
 */
final class SameHost {
  private static final List<String> GAUGES =
      List.of("SystemTime", "NFd", "NGoroutines", "NEventsListener");

  private SameHost() {}

  static boolean test(LiveHost before, LiveHost now) {
    List<Container> earlier = before.inventory().containers();
    List<Container> containers = now.inventory().containers();
    return earlier.size() == containers.size()
        && withoutContainers(before).equals(withoutContainers(now))
        && IntStream.range(0, containers.size())
            .allMatch(at ->
                same(earlier.get(at), containers.get(at))
                    && health(earlier.get(at), before).equals(health(containers.get(at), now)));
  }

  /** Stands for the host's clock, by which a crash loop ends, and for the log of health checks. */
  private static ContainerHealth health(Container container, LiveHost host) {
    return ContainerHealth.of(container, Lifetime.SERVICE, host.inventory());
  }

  private static boolean same(Container one, Container other) {
    return one.equals(other) || steady(one).equals(steady(other));
  }

  /** A health check is an exec and adds to a log, and the engine lists mounts in any order. */
  private static List<Object> steady(Container container) {
    ObjectNode json = container.json().deepCopy();
    if (json.at("/State/Health") instanceof ObjectNode health) {
      health.remove("Log");
    }
    return List.of(
        json.without(List.of("ExecIDs", "Mounts")),
        container.mounts().valueStream().collect(Collectors.toSet()));
  }

  private static LiveHost withoutContainers(LiveHost host) {
    Inventory all = host.inventory();
    ObjectNode info = all.info().deepCopy();
    Map<String, HostFile> paths = new HashMap<>(host.disk().paths());
    paths.replaceAll((_, file) -> file.type() == HostFile.Type.FOLDER ? withoutEdits(file) : file);
    return new LiveHost(
        new Inventory(
            all.apiVersion(),
            info.remove(GAUGES),
            all.local(),
            all.podman(),
            List.of(),
            all.networks(),
            all.volumes(),
            all.swarm()),
        host.images(),
        host.files(),
        new HostDisk(paths, host.disk().mounts()));
  }

  /** A service changes its data folder's times with each file that it makes there. */
  private static HostFile withoutEdits(HostFile folder) {
    return new HostFile(
        folder.type(),
        folder.detail(),
        folder.mode(),
        folder.uid(),
        folder.gid(),
        Instant.EPOCH,
        Instant.EPOCH,
        folder.born(),
        null);
  }
}
