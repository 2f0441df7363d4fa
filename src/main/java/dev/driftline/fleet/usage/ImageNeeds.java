package dev.driftline.fleet.usage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.yaml.TextDecoder;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.report.Revision;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.history.History;
import dev.driftline.feature.history.RestorePoint;
import dev.driftline.feature.history.State;
import dev.driftline.feature.usage.NeededImages;
import dev.driftline.fleet.scan.HostScan;
import dev.driftline.fleet.scan.HostScan.Verdict;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Finds out which images one host's stacks need: by their files, and by their history. */
final class ImageNeeds {
  private final NeededImages needed = new NeededImages();
  private final Usage usage;
  private final HostScan own;
  private final LiveHost state;

  /** The names by which the workspace reaches the host, and the managers of its swarm. */
  private final Set<String> hosts = new HashSet<>();

  ImageNeeds(Usage usage, HostScan own, LiveHost state) {
    this.usage = usage;
    this.own = own;
    this.state = state;
  }

  /**
   * It takes the whole fleet, as a swarm's stack is declared elsewhere, and an engine may have two
   * names.
   */
  NeededImages among(List<HostScan> fleet) {
    needed.addHost(state);
    String node = Usage.nodeId(state);
    for (HostScan scan : fleet) {
      LiveHost other = scan.state();
      boolean manages =
          !node.isEmpty()
              && (other == null
                  || other.inventory().swarm().error() != null
                  || other.inventory().swarm().node(node).isPresent());
      if (manages && other != null) {
        needed.addSwarm(other.inventory().swarm());
      }
      for (Verdict verdict : scan.verdicts()) {
        if (isSameEngine(scan) || (manages && verdict.mode().schedulesTasks())) {
          hosts.add(scan.host().name());
          add(verdict);
        }
      }
    }
    state.images().values().forEach(image -> needed.add(image.id(), "a stack names it"));
    hosts.add(own.host().name());
    if (usage.host(own.host().name()) instanceof dev.driftline.fleet.scan.Host.Live) {
      addHistory();
    }
    return needed;
  }

  private boolean isSameEngine(HostScan scan) {
    LiveHost other = scan.state();
    String id = Json.text(state.inventory().info().path("ID"));
    return scan.host().address().equals(own.host().address())
        || (!id.isEmpty()
            && other != null
            && other.inventory().info().path("ID").asText().equals(id));
  }

  private void add(Verdict verdict) {
    StackRead read = verdict.source().read();
    StackConfig config = read.config();
    String name = config.id().name();
    Project project = read.written().orElse(null);
    if (project == null
        || verdict.report().sync() == SyncState.UNKNOWN
        || !read.shadows().complete()) {
      needed.doubt("The stack " + name + " could not be read");
      return;
    }
    Revision revision = verdict.report().details().revision();
    if (revision != null && (revision.preview() || revision.state() != Revision.State.FETCHED)) {
      needed.doubt("The stack " + name + " is not at the latest commit of its own ref");
    }
    if (project.provenance().variableUses().stream()
        .anyMatch(use ->
            use.resolution() == VariableUse.Resolution.BLANK
                && !Collections.disjoint(use.path(), List.of("image", "build")))) {
      needed.doubt("An image of " + name + " depends on a variable that is not set");
    }
    needed.addServices(project.name(), project.services(), name + " declares it");
    project
        .services()
        .valueStream()
        .filter(service -> service.has("build"))
        .forEach(service -> addBuild(service.path("build"), read));
    if (!project.inactiveServices().isEmpty() && !config.profiles().contains("*")) {
      usage
          .scanner()
          .scan(usage.host(config.id().host()), List.of(config.withEveryProfile()), false)
          .verdicts()
          .forEach(this::add);
    }
  }

  private void addBuild(JsonNode build, StackRead read) {
    String name = read.config().id().name();
    String why = "a build of " + name + " may start from it";
    needed.addMentioned(Json.compact(build).replace("\\n", " "), why);
    Map<String, String> arguments = Json.stringMap(build.path("args"));
    if (build.has("dockerfile_inline")) {
      needed.addDockerfile(build.path("dockerfile_inline").asText(), arguments, why);
    } else {
      try {
        Path file =
            Path.of(build.path("context").asText())
                .resolve(build.path("dockerfile").asText("Dockerfile"));
        needed.addDockerfile(
            TextDecoder.lenient(read.files().files().read(file.normalize()))
                .replaceAll("(?m)^\\s*#(?!\\s*syntax).*", ""),
            arguments,
            why);
      } catch (DriftlineException | InvalidPathException e) {
        needed.doubt("A Dockerfile of " + name + " could not be read");
      }
    }
  }

  /** Of every workspace, as another may deploy to this host too. */
  private void addHistory() {
    History history = new History(usage.computer(), null);
    Set<String> seen = new HashSet<>();
    try {
      for (Entry entry : history.list(Set.of(), Set.of(), History.ALL)) {
        String why = "a rollback of " + entry.stack().name() + " needs it";
        for (State then :
            Stream.concat(Stream.ofNullable(entry.after()), Stream.ofNullable(entry.before()))
                .toList()) {
          then.images()
              .forEach(image ->
                  Stream.of(image.id(), image.digest())
                      .filter(Objects::nonNull)
                      .forEach(exact -> needed.add(exact, why)));
          // Its hooks and finished jobs left no container whose image could be recorded.
          if (hosts.contains(entry.stack().host()) && seen.add(then.point())) {
            history
                .point(then)
                .map(RestorePoint::json)
                .ifPresent(point ->
                    needed.addServices(
                        point.path("name").asText(), point.at("/model/services"), why));
          }
        }
      }
    } catch (DriftlineException e) {
      needed.doubt("The history could not be read");
    }
  }
}
