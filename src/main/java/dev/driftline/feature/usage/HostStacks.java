package dev.driftline.feature.usage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.StackId;
import dev.driftline.drift.check.Projects;
import dev.driftline.drift.check.Undeclared;
import dev.driftline.drift.check.Workload;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.mode.api.Declared;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which stack each thing on a host belongs to, and what that stack's files say of it. */
public final class HostStacks {
  /**
   * A stack with containers on the host. A swarm's is declared on its manager.
   *
   * @param project as its labels name it
   * @param files null if it is unmanaged, or they did not load
   */
  public record Stack(StackReport report, String project, @Nullable Declared files) {}

  /**
   * Whose a container is.
   *
   * @param container as the stack's report names it
   */
  public record Member(StackId stack, String service, String container) {}

  private final String host;
  private final LiveHost state;
  private final SwarmState swarm;
  private final List<Stack> stacks;
  private final Projects projects;
  private final Map<String, Member> listed = new HashMap<>();

  /** {@code swarm} is the one that the host is a node of, as a manager sees it. */
  public HostStacks(String host, LiveHost state, SwarmState swarm, List<Stack> stacks) {
    this.host = host;
    this.state = state;
    this.swarm = swarm;
    this.stacks = stacks;
    projects = new Projects(state);
    for (Stack stack : stacks) {
      for (ServiceReport service : stack.report().services()) {
        service
            .containers()
            .forEach(each ->
                listed.putIfAbsent(
                    each.id(), new Member(stack.report().id(), service.name(), each.name())));
      }
    }
  }

  String host() {
    return host;
  }

  LiveHost state() {
    return state;
  }

  SwarmState swarm() {
    return swarm;
  }

  List<Stack> stacks() {
    return stacks;
  }

  /** Without Driftline's own helpers. */
  public List<Container> containers() {
    return state.inventory().containers().stream()
        .filter(each -> !each.hasLabel(DriftlineLabels.HELPER))
        .toList();
  }

  Member memberOf(Container container) {
    Member member = listed.get(container.id());
    if (member != null) {
      return member;
    }
    Workload workload = Workload.of(container, projects); // a one-off, or a task that has ended
    return new Member(
        workload.service().isEmpty()
            ? new StackId(Undeclared.STANDALONE, host)
            : stackOf(workload.stack()),
        workload.service().isEmpty() ? container.name() : workload.service(),
        container.name());
  }

  Member memberOf(SwarmService service) {
    return new Member(stackOf(Workload.of(service).stack()), service.shortName(), "");
  }

  StackId stackOf(String project) {
    return stacks.stream()
        .filter(stack -> stack.project().equals(project))
        .findFirst()
        .map(stack -> stack.report().id())
        .orElseGet(() -> new StackId(project, host));
  }

  /** By its labels, or else by the containers that mount it. */
  Set<String> stacksOf(Volume volume) {
    return Stream.of(DriftlineLabels.SERVES, ComposeLabels.PROJECT, SwarmState.NAMESPACE)
        .map(volume::label)
        .filter(project -> !project.isEmpty())
        .findFirst()
        .map(project -> Set.of(stackOf(project).name()))
        .orElseGet(() ->
            containers().stream()
                .filter(each -> each.volumeNames().contains(volume.name()))
                .map(each -> memberOf(each).stack().name())
                .collect(Collectors.toSet()));
  }

  Optional<Stack> stack(Member member) {
    return stacks.stream().filter(stack -> stack.report().id().equals(member.stack())).findFirst();
  }

  /** Empty for an orphan too. */
  Optional<JsonNode> declared(Member member) {
    return stack(member)
        .map(Stack::files)
        .map(files -> files.project().service(member.service()))
        .filter(JsonNode::isObject);
  }
}
