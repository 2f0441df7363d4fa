package dev.driftline.app.cli.options;

import dev.driftline.fleet.scan.Scope;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import picocli.CommandLine.Option;

/** Narrows a command to some hosts and services. */
public final class ScopeOptions {
  @Option(names = "--host", paramLabel = "HOST", description = "Only this host. Repeatable.")
  private Set<String> hosts = new LinkedHashSet<>();

  @Option(
      names = "--service",
      paramLabel = "SERVICE",
      description = "Only this service. Repeatable.")
  private Set<String> services = new LinkedHashSet<>();

  public Scope of(Collection<String> stacks) {
    return new Scope(new LinkedHashSet<>(stacks), hosts, services);
  }
}
