package dev.driftline.mode.compose.translate;

import dev.driftline.desired.compose.model.Project;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What should exist on the host.
 *
 * @param services each after all that it depends on
 * @param networks those that a service uses
 * @param volumes those that a service uses
 * @param providers the services that a plugin of Compose's runs in place of a container
 */
public record DesiredStack(
    Project project,
    List<DesiredService> services,
    List<DesiredResource> networks,
    List<DesiredResource> volumes,
    Set<String> providers) {

  public Optional<DesiredService> service(String name) {
    return services.stream().filter(service -> service.name().equals(name)).findFirst();
  }

  /** Compose gives the service more variables from each of these, which no file shows. */
  public List<String> providersOf(DesiredService service) {
    return providers.stream()
        .filter(service.definition().path("depends_on")::has)
        .sorted()
        .toList();
  }
}
