package dev.driftline.workspace;

import dev.driftline.model.HostAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A read {@code driftline.yaml}. Hosts and stacks keep the file's order.
 *
 * @param file null when there is none
 * @param stacks one for each stack and host, with that host's overrides applied
 * @param secretPatterns the user's own patterns for names whose values are secret
 */
public record Workspace(
    @Nullable Path file,
    Map<String, HostAddress> hosts,
    List<StackConfig> stacks,
    List<String> secretPatterns) {

  /** What is shown without a workspace file: Docker's default engine, and no stacks. */
  public static Workspace implicit() {
    return new Workspace(
        null, Map.of("local", new HostAddress.DockerDefault()), List.of(), List.of());
  }
}
