package dev.driftline.app.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.actual.read.RecordedHost;
import dev.driftline.actual.read.SnapshotFile;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.Labelled;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.base.Json;
import dev.driftline.drift.check.Projects;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A compose project or a swarm stack that runs on a host.
 *
 * @param workingDir empty for a swarm stack, which records none
 * @param files those that it was deployed from, relative to {@code workingDir} where they lie in it
 */
public record RunningProject(
    String host,
    String name,
    boolean swarm,
    Set<String> services,
    String workingDir,
    List<String> files) {

  /** Those that no stack declares. */
  public static List<RunningProject> in(Fleet fleet) {
    List<RunningProject> found = new ArrayList<>();
    for (RecordedHost host :
        SnapshotFile.parse(
            Json.compact(fleet.snapshot(Scope.ALL)).getBytes(UTF_8), Path.of("snapshot"))) {
      LiveHost state = host.state();
      if (state != null) {
        Projects projects = new Projects(state);
        projects.names().forEach(name -> found.add(of(host.name(), name, projects.members(name))));
        found.addAll(swarmStacks(host.name(), state.inventory()));
      }
    }
    found.removeIf(project ->
        fleet.workspace().stacks().stream()
            .anyMatch(stack ->
                stack.project().equals(project.name) && stack.id().host().equals(project.host)));
    return found;
  }

  private static RunningProject of(String host, String name, List<Container> members) {
    Container newest = Collections.max(members, Comparator.comparing(Container::created));
    String folder = newest.label(ComposeLabels.WORKING_DIR).replace('\\', '/');
    List<String> files =
        Arrays.stream(newest.label(ComposeLabels.CONFIG_FILES).replace('\\', '/').split(",", -1))
            .map(file -> file.startsWith(folder + "/") ? file.substring(folder.length() + 1) : file)
            .toList();
    return new RunningProject(
        host,
        name,
        false,
        members.stream().map(Container::service).collect(Collectors.toSet()),
        folder,
        files);
  }

  private static List<RunningProject> swarmStacks(String host, Inventory inventory) {
    Map<String, Set<String>> services = new TreeMap<>();
    for (Labelled service : inventory.swarm().services()) {
      String stack = service.label(SwarmState.NAMESPACE);
      if (service.name().startsWith(stack + "_")) {
        services
            .computeIfAbsent(stack, _ -> new HashSet<>())
            .add(service.name().substring(stack.length() + 1));
      }
    }
    return services.entrySet().stream()
        .map(stack ->
            new RunningProject(host, stack.getKey(), true, stack.getValue(), "", List.of()))
        .toList();
  }
}
