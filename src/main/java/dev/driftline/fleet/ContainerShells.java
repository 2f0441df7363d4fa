package dev.driftline.fleet;

import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Parallel;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.transport.Endpoint;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.fleet.scan.Host;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Finds the command that opens a shell in a container. */
record ContainerShells(Workspace workspace, Function<String, Host.Live> live, Computer computer) {
  private static final String BEST_SHELL = "command -v bash >/dev/null && exec bash || exec sh";

  List<String> command(String host, String containerId) {
    workspace.requireWritable(host);
    String holder = runs(host, containerId) ? host : otherNode(host, containerId);
    workspace.requireWritable(holder);
    return Endpoint.of(Objects.requireNonNull(workspace.hosts().get(holder)), computer)
        .dockerCommand(List.of("exec", "-it", "--", containerId, "sh", "-c", BEST_SHELL));
  }

  /** A manager lists the tasks of all nodes, but only a task's own node can enter it. */
  private String otherNode(String manager, String containerId) {
    List<String> others =
        workspace.hosts().keySet().stream().filter(name -> !name.equals(manager)).toList();
    boolean swarm =
        live.apply(manager)
            .engine()
            .get(ApiPath.of("/info"))
            .at("/Swarm/ControlAvailable")
            .asBoolean();
    return Parallel.map(
            swarm ? others : List.of(),
            name -> Optional.of(name).filter(_ -> answersAndRuns(name, containerId)))
        .stream()
        .flatMap(Optional::stream)
        .findFirst()
        .orElseThrow(() ->
            new DriftlineException(
                swarm
                    ? "No host of the workspace runs that container. If it is a task on another node, add that node as a host."
                    : "That container does not run on " + manager + "."));
  }

  private boolean answersAndRuns(String host, String containerId) {
    try {
      return runs(host, containerId);
    } catch (EngineException e) {
      return false;
    }
  }

  private boolean runs(String host, String containerId) {
    return live.apply(host)
        .engine()
        .find(ApiPath.of("/containers/{}/json", containerId))
        .filter(json -> new Container(json).status().equals("running"))
        .isPresent();
  }
}
