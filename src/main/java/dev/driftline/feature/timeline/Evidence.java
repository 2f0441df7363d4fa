package dev.driftline.feature.timeline;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.watch.ContainerEvent;
import dev.driftline.feature.history.Entry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What a host and this computer can tell about the time since a stack was last seen. All times are
 * on this computer's clock.
 *
 * @param noticed when a read first showed a change
 * @param watched whether the host was followed all along, so that the change is as old as that
 * @param containers the host's, by ID
 * @param skew how far this computer's clock is ahead of the host's
 * @param events the engine's recent ones, oldest first; asked for only when needed
 * @param sync the stack's latest entry in the history, likewise
 * @param wasLocked whether a sync has just let go of the stack, from whichever computer
 * @param saved when a file on this computer was last written
 */
public record Evidence(
    Instant noticed,
    boolean watched,
    Map<String, Container> containers,
    List<SwarmService> swarmServices,
    Duration skew,
    Supplier<List<ContainerEvent>> events,
    Supplier<Optional<Entry>> sync,
    boolean wasLocked,
    Function<Path, Optional<Instant>> saved) {

  Instant local(Instant hostTime) {
    return hostTime.plus(skew);
  }

  /** The latest event with this action, of any of these containers. */
  Optional<ContainerEvent> latest(String action, Set<String> ids) {
    return ids.isEmpty()
        ? Optional.empty()
        : events.get().reversed().stream()
            .filter(event -> event.action().equals(action) && ids.contains(event.container()))
            .findFirst();
  }
}
