package dev.driftline.mode.compose.apply;

import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.files.HostFiles;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Json;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.drift.check.Projects;
import dev.driftline.mode.compose.check.KeptVolumes;
import dev.driftline.mode.compose.check.Namespaces;
import dev.driftline.mode.compose.check.Replica;
import dev.driftline.mode.compose.check.ServiceAssessment;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.check.StackContext;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.Siblings;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The host that a sync works on, and the containers that the stack's services have by now. */
final class SyncTarget implements Siblings {
  private final StackAssessment stack;
  private final Engine engine;
  private final HostFiles hostFiles;
  private final Containers containers;
  private final PendingRestarts pendingRestarts;
  private final Attachments attachments = new Attachments(this);
  private final Map<String, List<Container>> current = new HashMap<>();
  private final Set<String> started = new HashSet<>();

  SyncTarget(StackAssessment stack, Engine engine, HostFiles hostFiles) {
    this.hostFiles = hostFiles;
    this.stack = stack;
    this.engine = engine;
    this.containers = new Containers(engine, stack.context().inventory());
    this.pendingRestarts = new PendingRestarts(stack, engine);
    stack
        .services()
        .forEach(service ->
            current.put(
                service.name(), service.replicas().stream().map(Replica::container).toList()));
  }

  StackAssessment stack() {
    return stack;
  }

  Engine engine() {
    return engine;
  }

  HostFiles hostFiles() {
    return hostFiles;
  }

  Containers containers() {
    return containers;
  }

  Attachments attachments() {
    return attachments;
  }

  PendingRestarts pendingRestarts() {
    return pendingRestarts;
  }

  /** Removes a container of the stack for good, and any reminder about it. */
  void remove(String id) {
    containers.remove(id);
    pendingRestarts.drop(id);
  }

  /** As {@link #remove}, but a later container of its service gets its anonymous volumes. */
  void retire(Container container) {
    Map<String, String> volumes = KeptVolumes.mountedBy(container);
    if (!volumes.isEmpty() && !container.service().isEmpty()) {
      note(
          KeptVolumes.noteName(stack.context().project(), container.service(), container.number()),
          KeptVolumes.noteLabels(volumes));
    }
    remove(container.id());
  }

  /** Before the project loses its containers, whose labels alone say where it lives. */
  void notePlace() {
    StackContext context = stack.context();
    // The stack's own folder needs no note, and may then be moved.
    boolean known =
        context.inventory().local()
            && context.droppedFiles().isEmpty()
            && context.workingDir().equals(context.desired().project().directory().toString());
    Map<String, String> labels = new HashMap<>();
    context.projects().members(context.project()).stream()
        .filter(container ->
            !known && container.label(ComposeLabels.WORKING_DIR).equals(context.workingDir()))
        .max(
            Comparator.comparingLong(container ->
                context.droppedFiles().stream()
                    .filter(file -> file.containers().contains(container))
                    .count()))
        .ifPresent(
            container -> ComposeLabels.PLACE.forEach(key -> labels.put(key, container.label(key))));
    note(Projects.placeNote(context.project()), labels);
  }

  /** Removes the notes for which there is a container again. */
  void forgetNotes() {
    String project = stack.context().project();
    current.values().stream()
        .flatMap(List::stream)
        .flatMap(container ->
            Stream.of(
                Projects.placeNote(project),
                KeptVolumes.noteName(project, container.service(), container.number())))
        .distinct()
        .forEach(name -> note(name, Map.of()));
  }

  /**
   * A note is an empty volume with labels. It replaces an earlier one, and with no labels only
   * removes that.
   */
  private void note(String name, Map<String, String> labels) {
    if (stack.context().inventory().volume(name).isPresent()) {
      engine.delete(ApiPath.of("/volumes/{}", name).with("force", "1"));
    }
    if (!labels.isEmpty()) {
      engine.post(
          ApiPath.of("/volumes/create"),
          Json.object()
              .put("Name", name)
              .set("Labels", Json.object(labels).put(DriftlineLabels.HELPER, "note")));
    }
  }

  @Override
  public List<Container> of(String service) {
    return current.getOrDefault(service, List.of());
  }

  /** Whether the container is still one of its service's replicas. */
  boolean isCurrent(Container container) {
    return of(container.service()).stream().anyMatch(other -> other.id().equals(container.id()));
  }

  void put(Container container, String insteadOf) {
    Stream<Container> others =
        of(container.service()).stream().filter(other -> !other.id().equals(insteadOf));
    current.put(
        container.service(),
        Stream.concat(others, Stream.of(container))
            .sorted(Comparator.comparingInt(Container::number))
            .toList());
  }

  /** The stack's containers that live in one of this container's namespaces. */
  List<Container> guestsOf(Container owner) {
    return current.values().stream()
        .flatMap(List::stream)
        .filter(guest -> Namespaces.sharedField(guest, owner).isPresent())
        .toList();
  }

  Optional<DesiredService> serviceOf(Container container) {
    return stack.context().desired().service(container.service());
  }

  boolean hasOwnMac(Container container) {
    return serviceOf(container).filter(DesiredService::choosesMac).isPresent();
  }

  Lifetime lifetime(String service) {
    return stack.service(service).map(ServiceAssessment::lifetime).orElse(Lifetime.SERVICE);
  }

  /** Dependencies first; an undeclared service before all. */
  Comparator<Container> startOrder() {
    List<String> names = stack.services().stream().map(ServiceAssessment::name).toList();
    return Comparator.comparingInt(container -> names.indexOf(container.service()));
  }

  void noteStarted(String service) {
    started.add(service);
  }

  boolean hasStarted(String service) {
    return started.contains(service);
  }
}
