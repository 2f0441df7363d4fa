package dev.driftline.feature.usage;

import dev.driftline.actual.state.SwarmState;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A container, and how much it may take.
 *
 * @param limits those that it runs with
 * @param declared null where no file that could be read declares it
 */
public record ContainerUsage(
    String id,
    String name,
    HostStacks.Member member,
    boolean running,
    Limits limits,
    @Nullable Limits declared) {
  /** By stack and name. Of a swarm's tasks, only those that run. */
  public static List<ContainerUsage> on(HostStacks host) {
    return host.containers().stream()
        .filter(container -> container.running() || !container.hasLabel(SwarmState.TASK))
        .map(container -> {
          HostStacks.Member member = host.memberOf(container);
          return new ContainerUsage(
              container.id(),
              container.name(),
              member,
              container.running(),
              Limits.of(container),
              host.declared(member).map(Limits::declaredBy).orElse(null));
        })
        .sorted(
            Comparator.comparing((ContainerUsage each) -> each.member().stack().name())
                .thenComparing(ContainerUsage::name))
        .toList();
  }
}
