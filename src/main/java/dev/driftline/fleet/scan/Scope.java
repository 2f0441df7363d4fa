package dev.driftline.fleet.scan;

import dev.driftline.base.StackId;
import java.util.Set;

/** Narrows a question to some stacks, hosts and services. An empty set means all. */
public record Scope(Set<String> stacks, Set<String> hosts, Set<String> services) {
  public static final Scope ALL = new Scope(Set.of(), Set.of(), Set.of());

  public static Scope onHost(String host) {
    return new Scope(Set.of(), Set.of(host), Set.of());
  }

  public static Scope of(StackId stack) {
    return new Scope(Set.of(stack.name()), Set.of(stack.host()), Set.of());
  }

  /** An empty {@code service} stands for the whole stack, which any choice of services includes. */
  public boolean includes(StackId stack, String service) {
    return (stacks.isEmpty() || stacks.contains(stack.name()))
        && (hosts.isEmpty() || hosts.contains(stack.host()))
        && (services.isEmpty() || service.isEmpty() || services.contains(service));
  }
}
