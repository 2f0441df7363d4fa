package dev.driftline.desired.workspace;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.HostAddress;
import dev.driftline.base.StackId;
import dev.driftline.desired.git.IncludingFiles;
import dev.driftline.desired.git.Repositories;
import dev.driftline.desired.source.SourceFiles;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A read {@code driftline.yaml}. Hosts and stacks keep the file's order.
 *
 * @param file null when there is none
 * @param stacks one for each stack and host, with that host's overrides applied. Those that hosts
 *     reveal are among them only once they are {@link #plus added}.
 * @param secretPatterns the user's own patterns for names whose values are secret
 * @param readOnlyHosts the names of those on which nothing may be changed or run
 * @param receivers where alerts go
 * @param repositories fetches what compose files include; null without a workspace file
 */
public record Workspace(
    @Nullable Path file,
    Map<String, HostAddress> hosts,
    List<StackConfig> stacks,
    List<String> secretPatterns,
    Set<String> readOnlyHosts,
    HostDiscovery discovery,
    List<Receiver> receivers,
    @Nullable Repositories repositories) {

  /** One whose hosts may all be changed. */
  public Workspace(
      @Nullable Path file,
      Map<String, HostAddress> hosts,
      List<StackConfig> stacks,
      List<String> secretPatterns) {
    this(file, hosts, stacks, secretPatterns, Set.of(), HostDiscovery.NONE, List.of(), null);
  }

  /** With those of these stacks that it lacks. */
  public Workspace plus(List<StackConfig> discovered) {
    if (discovered.isEmpty()) {
      return this;
    }
    Set<StackId> ids =
        stacks.stream().map(StackConfig::id).collect(Collectors.toCollection(HashSet::new));
    List<StackConfig> all =
        Stream.concat(stacks.stream(), discovered.stream().filter(stack -> ids.add(stack.id())))
            .toList();
    return new Workspace(
        file, hosts, all, secretPatterns, readOnlyHosts, discovery, receivers, repositories);
  }

  /** For one read of one stack. */
  public SourceFiles withIncludes(SourceFiles disk) {
    return repositories == null ? disk : new IncludingFiles(disk, repositories);
  }

  public boolean discovers(String host) {
    return discovery.hosts().contains(host);
  }

  /** Why a host may not be changed. Another name for the same address is no way round. */
  public Optional<String> readOnly(String host) {
    return readOnlyHosts.stream()
        .filter(name -> Objects.equals(hosts.get(name), hosts.get(host)))
        .min(Comparator.comparing(name -> !name.equals(host)))
        .map(name ->
            "Host "
                + name
                + " is read-only in the workspace, so Driftline changes nothing and runs nothing on it.");
  }

  public void requireWritable(String host) {
    readOnly(host)
        .ifPresent(why -> {
          throw new DriftlineException(why);
        });
  }

  /** What is shown without a workspace file: the Compose projects of Docker's default engine. */
  public static Workspace implicit() {
    return new Workspace(
        null,
        Map.of("local", new HostAddress.DockerDefault()),
        List.of(),
        List.of(),
        Set.of(),
        new HostDiscovery(Set.of("local"), Map.of()),
        List.of(),
        null);
  }
}
