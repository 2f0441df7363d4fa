package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Ignores;
import dev.driftline.drift.check.ContainerHealth;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.mode.compose.compare.ContainerComparer;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches a service's containers to its replicas, and compares each. */
record ServiceAssessor(
    StackContext context, Members members, ContainerComparer comparer, Ignores ignores) {
  private static final List<String> COUNT_FIELDS = List.of("replicas", "scale", "deploy.replicas");

  ServiceAssessment assess(DesiredService service) {
    Lifetime lifetime = Jobs.lifetime(service, context.desired(), context.config().jobs());
    // When there are too many, the stopped ones go first, then copies, then the highest numbers.
    List<Container> found =
        members.of(service.name()).stream()
            .sorted(
                Comparator.comparing((Container container) -> !container.running())
                    .thenComparing(container ->
                        !container
                            .name()
                            .equals(service.requests().create(container.number(), members).name())))
            .toList();
    boolean anyCount =
        !found.isEmpty()
            && COUNT_FIELDS.stream().anyMatch(field -> ignores.covers(service.name(), field));
    boolean pruned =
        found.isEmpty()
            && lifetime != Lifetime.SERVICE
            && staleBuild(service) == null
            && new FinishedJobs(context, members).has(service);
    int wanted = anyCount || pruned ? found.size() : service.replicas();
    List<Container> kept = found.subList(0, Math.min(found.size(), wanted));
    Set<Integer> taken = kept.stream().map(Container::number).collect(Collectors.toSet());
    Iterator<Integer> free =
        IntStream.iterate(1, number -> number + 1)
            .filter(number -> !taken.contains(number))
            .iterator();

    Set<Integer> seen = new HashSet<>();
    List<Replica> replicas = new ArrayList<>();
    for (Container container : kept) {
      int number = seen.add(container.number()) ? container.number() : free.next();
      replicas.add(replica(service, lifetime, number, container));
    }
    replicas.sort(Comparator.comparingInt(Replica::number));
    List<Integer> absent = Stream.generate(free::next).limit(wanted - (long) kept.size()).toList();
    List<Replica> surplus =
        found.stream()
            .skip(kept.size())
            .map(container -> replica(service, lifetime, container.number(), container))
            .toList();
    return new ServiceAssessment(service, lifetime, replicas, absent, surplus, staleBuild(service));
  }

  private Replica replica(
      DesiredService service, Lifetime lifetime, int number, Container container) {
    boolean down =
        container.status().equals("paused")
            || (!container.running() && !lifetime.finished(container));
    String cutOff =
        service.parents().stream()
            .flatMap(parent -> members.of(parent).stream())
            .flatMap(owner -> Namespaces.leftBehind(container, owner).stream())
            .findFirst()
            .orElse(null);
    ContainerHealth health = ContainerHealth.of(container, lifetime, context.inventory());
    List<FieldComparison> fields = comparer.compare(service, container);
    List<MountedFile> files = MountedFile.of(context, container, fields);
    boolean restartDue = members.isRestartDue(container);
    return new Replica(
        number,
        container,
        fields,
        files,
        new MountCheck(context).of(container, fields, files),
        health,
        down,
        cutOff,
        restartDue);
  }

  private @Nullable String staleBuild(DesiredService service) {
    String digest = context.buildDigests().get(service.name());
    String built =
        context
            .host()
            .image(service.image())
            .map(image -> image.label(DriftlineLabels.BUILD_CONTEXT))
            .orElse("");
    // Services may build one image, and any of them may have been the one that did.
    boolean current =
        context.desired().services().stream()
            .filter(other -> other.image().equals(service.image()))
            .anyMatch(other -> built.equals(context.buildDigests().get(other.name())));
    if (digest == null
        || built.isEmpty()
        || current
        || service.replicas() == 0
        || ignores.covers(service.name(), "build")) {
      return null;
    }
    return "its build context changed since the image was built";
  }
}
