package dev.driftline.mode.compose.apply;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.Notes;
import dev.driftline.actual.files.HostFiles;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Note;
import dev.driftline.base.Json;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.drift.check.Projects;
import dev.driftline.drift.plan.Plan;
import dev.driftline.mode.api.HostAccess;
import dev.driftline.mode.compose.check.FinishedJobs;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The host that a sync works on, and the containers that the stack's services have by now. */
final class SyncTarget implements Siblings {
  private final StackAssessment stack;
  private final HostAccess access;
  private final Engine engine;
  private final SyncBackup backup;
  private final DataRestore restore;

  /** The notes that this sync made, and the volumes in those about a replica. */
  private final Map<String, Map<String, String>> noted = new ConcurrentHashMap<>();

  private final Containers containers;
  private final PendingRestarts pendingRestarts;
  private final Attachments attachments = new Attachments(this);
  private final Map<String, List<Container>> current = new ConcurrentHashMap<>();
  private final Set<String> started = ConcurrentHashMap.newKeySet();
  private final Interruptions interruptions = new Interruptions();
  private final Failures failures = new Failures();

  SyncTarget(StackAssessment stack, Plan plan, HostAccess access, SyncListener listener) {
    this.access = access;
    this.stack = stack;
    this.engine = access.engine();
    this.backup = new SyncBackup(this, plan, listener);
    this.restore = new DataRestore(this);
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
    return access.files();
  }

  HostAccess access() {
    return access;
  }

  Failures failures() {
    return failures;
  }

  SyncBackup backup() {
    return backup;
  }

  DataRestore restore() {
    return restore;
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

  /** As {@link #remove}, for one that has stopped and whose own files are backed up first. */
  void discard(Container container, Step step) {
    backup.beforeRemoving(container, step);
    remove(container.id());
  }

  /** As {@link #discard}, but a later container of its service gets its anonymous volumes. */
  void retire(Container container, Step step) {
    Map<String, String> volumes = KeptVolumes.mountedBy(container);
    if (!volumes.isEmpty() && !container.service().isEmpty()) {
      keepVolumes(container.service(), container.number(), volumes);
    }
    backup.keepImageOf(container);
    discard(container, step);
  }

  /** Notes anonymous volumes, by target, for the replica's next container. */
  void keepVolumes(String service, int number, Map<String, String> volumes) {
    String name = KeptVolumes.noteName(stack.context().project(), service, number);
    Map<String, String> all =
        new TreeMap<>(
            of(service).stream().anyMatch(each -> each.number() == number)
                ? Map.of()
                : keptVolumes(service, number));
    all.putAll(volumes);
    note(name, KeptVolumes.noteLabels(all));
    noted.put(name, all);
  }

  Map<String, String> keptVolumes(String service, int number) {
    return noted.getOrDefault(
        KeptVolumes.noteName(stack.context().project(), service, number),
        KeptVolumes.notedFor(stack.context(), service, number));
  }

  /** Notes what each job has run as, for when its container is gone. */
  void noteJobs() {
    FinishedJobs jobs = new FinishedJobs(stack.context(), stack.members());
    Note earlier =
        stack
            .context()
            .inventory()
            .note(stack.context().project(), FinishedJobs.SUBJECT)
            .orElse(null);
    ObjectNode entries = Json.object();
    for (ServiceAssessment job :
        stack.services().stream()
            .filter(service -> service.lifetime() != Lifetime.SERVICE)
            .toList()) {
      boolean current =
          hasStarted(job.name()) || job.replicas().stream().noneMatch(Replica::needsReplacing);
      List<Container> present =
          of(job.name()).stream()
              .flatMap(container -> containers.find(container.id()).stream())
              .toList();
      Optional<Container> finished =
          present.stream()
              .filter(container -> current && job.lifetime().finished(container))
              .findFirst();
      if (finished.isPresent() || (present.isEmpty() && restore.hasRun(job.name()))) {
        entries.set(
            job.name(), jobs.entry(job.service(), finished.map(Container::imageId).orElse("")));
      } else if (earlier != null && earlier.content().has(job.name())) {
        entries.set(job.name(), earlier.content().get(job.name()));
      }
    }
    if (earlier != null || !entries.isEmpty()) {
      new Notes(engine, stack.context().project()).write(FinishedJobs.SUBJECT, entries);
    }
  }

  /** Before the project loses its containers, whose labels alone say where it lives. */
  void notePlace() {
    StackContext context = stack.context();
    // The stack's own folder needs no note, and may then be moved.
    boolean known =
        context.inventory().local()
            && !context.config().source().isDiscovered()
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
    if (!labels.isEmpty()) {
      labels.put(
          DriftlineLabels.SERVICES,
          context.projects().members(context.project()).stream()
              .map(Container::service)
              .distinct()
              .collect(Collectors.joining(",")));
    }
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
    if (stack.context().inventory().volume(name).isPresent() || noted.containsKey(name)) {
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

  synchronized void put(Container container, String insteadOf) {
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

  Interruptions interruptions() {
    return interruptions;
  }
}
