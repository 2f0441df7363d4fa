package dev.driftline.app.ui.console;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.app.ui.kit.ShowLogs;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.base.Origin;
import dev.driftline.base.StackId;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.Console;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a row of the tree stands for on its engine. */
record Target(Subject.InStack subject) {
  static Optional<Target> of(Subject subject) {
    return subject instanceof Subject.InStack part
        ? Optional.of(new Target(part))
        : Optional.empty();
  }

  StackId stack() {
    return subject.stack().id();
  }

  String title() {
    return subject.name() + " on " + stack().host();
  }

  List<ContainerReport> containers() {
    return subject
        .withDescendants()
        .flatMap(row ->
            row instanceof Subject.OfContainer one ? Stream.of(one.container()) : Stream.empty())
        .toList();
  }

  List<String> containerIds() {
    return containers().stream().map(ContainerReport::id).toList();
  }

  boolean inSwarm() {
    return subject.stack().services().stream().anyMatch(service -> service.swarm() != null);
  }

  /** A stack or a service that runs nothing yet may start to. */
  Optional<ShowLogs> logs() {
    return subject instanceof Subject.OfResource
        ? Optional.empty()
        : Optional.of(
            new ShowLogs(
                stack(),
                subject.owningService().map(ServiceReport::name).orElse(""),
                subject instanceof Subject.OfContainer ? subject.name() : ""));
  }

  /** For a service, the first of its containers that runs. */
  Optional<ContainerReport> running() {
    return containers().stream()
        .filter(each -> hasContainers() && each.status().startsWith("running"))
        .findFirst();
  }

  /** Whether it is a container, or a service that has some. */
  boolean hasContainers() {
    return subject.owningService().isPresent() && !containers().isEmpty();
  }

  /** Not for a whole stack, whose order of start and whose jobs only a sync knows. */
  boolean hasPower() {
    return hasContainers() && !inSwarm();
  }

  /** A compose service has no object of its own, so its first container stands for it. */
  Optional<Function<Console, JsonNode>> inspection() {
    if (subject instanceof Subject.OfResource(var _, ResourceReport resource)) {
      Console.Item item =
          resource.type() == ResourceReport.Type.NETWORK
              ? Console.Item.NETWORK
              : Console.Item.VOLUME;
      return resource.sync() == SyncState.MISSING
          ? Optional.empty()
          : inspection(item, resource.name());
    }
    if (subject instanceof Subject.OfService && inSwarm() && subject.sync() != SyncState.MISSING) {
      return inspection(Console.Item.SERVICE, subject.name());
    }
    return hasContainers()
        ? inspection(Console.Item.CONTAINER, containerIds().getFirst())
        : Optional.empty();
  }

  Optional<Origin> origin() {
    return subject
        .withDescendants()
        .flatMap(row -> ((Subject.InStack) row).owningService().stream())
        .flatMap(service -> Stream.ofNullable(service.origin()))
        .findFirst();
  }

  private Optional<Function<Console, JsonNode>> inspection(Console.Item item, String name) {
    return Optional.of(console -> console.inspect(stack(), item, name));
  }
}
