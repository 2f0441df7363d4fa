package dev.driftline.mode.compose.translate;

import dev.driftline.desired.compose.model.Project;
import java.util.List;
import java.util.Optional;

/**
 * What should exist on the host.
 *
 * @param services each after all that it depends on
 * @param networks those that a service uses
 * @param volumes those that a service uses
 */
public record DesiredStack(
    Project project,
    List<DesiredService> services,
    List<DesiredResource> networks,
    List<DesiredResource> volumes) {

  public Optional<DesiredService> service(String name) {
    return services.stream().filter(service -> service.name().equals(name)).findFirst();
  }
}
