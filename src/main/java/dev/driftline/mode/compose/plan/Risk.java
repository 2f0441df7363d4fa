package dev.driftline.mode.compose.plan;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Image;
import dev.driftline.base.ImageReference;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.mode.compose.backup.DataMount;
import dev.driftline.mode.compose.backup.DataPlaces;
import dev.driftline.mode.compose.check.ServiceAssessment;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The data that one operation could damage or lose.
 *
 * @param service the one that has to wait if there can be no backup
 * @param leaving the containers whose own layers go
 * @param onlyForNewImage whether the mounts are safe if the image turns out to stay the same
 * @param replaced the container that comes back, on its data, if the operation fails
 */
record Risk(
    String target,
    String service,
    List<DataMount> mounts,
    List<Container> leaving,
    boolean onlyForNewImage,
    @Nullable Container replaced) {
  /** {@code plan} is all the operations, of which {@code operation} is one. */
  static Optional<Risk> of(
      Operation operation, List<? extends Operation> plan, StackAssessment stack) {
    return switch (operation) {
      case ComposeOperation.RunHook hook ->
          Optional.of(
              new Risk(
                  "data of " + hook.service().name(),
                  hook.service().name(),
                  withDependencies(hook.service(), hook.number(), hook.old(), stack),
                  List.of(),
                  hook.onlyIfStale(),
                  null));
      case ComposeOperation.Create create -> Optional.of(creating(create, stack));
      case ComposeOperation.Replace replace -> Optional.of(replacing(replace, plan, stack));
      case ComposeOperation.Start start
          when lifetime(start.service(), stack) == Lifetime.JOB
              || !start.service().definition().path("pre_start").isEmpty() ->
          Optional.of(
              new Risk(
                  start.target(),
                  start.service().name(),
                  withDependencies(start.service(), start.number(), start.container(), stack),
                  List.of(),
                  false,
                  null));
      case ComposeOperation.Remove remove -> Optional.of(removing(remove.container()));
      case HaltOperation.Remove remove -> Optional.of(removing(remove.container()));
      case ComposeOperation.Restore restore when !restore.resumed() ->
          Optional.of(
              new Risk(
                  "what the restore overwrites",
                  "",
                  restore.placements().stream()
                      .map(each ->
                          new DataMount(
                              each.part().service(),
                              each.part().number(),
                              each.part().target(),
                              each.into()))
                      .toList(),
                  List.of(),
                  false,
                  null));
      default -> Optional.empty();
    };
  }

  /** All that the chosen services hold, for a backup by hand. */
  static Risk ofAll(StackAssessment stack, PlanOptions options) {
    List<DataMount> mounts = new ArrayList<>();
    List<Container> containers = new ArrayList<>();
    for (ServiceAssessment service :
        stack.services().stream().filter(each -> options.names(each.name())).toList()) {
      mounts.addAll(held(service, stack));
      containers.addAll(stack.members().of(service.name()));
    }
    // Those of an inactive profile, or of a service that the files no longer declare.
    for (Container other : HaltPlanner.ownContainers(stack)) {
      if (stack.service(other.service()).isEmpty() && options.names(other.service())) {
        mounts.addAll(DataMount.of(other));
        containers.add(other);
      }
    }
    return new Risk(stack.context().project(), "", mounts, containers, false, null);
  }

  private static Risk removing(Container container) {
    return new Risk(
        container.name(), container.service(), List.of(), List.of(container), false, null);
  }

  private static Risk creating(ComposeOperation.Create create, StackAssessment stack) {
    DesiredService service = create.service();
    if (lifetime(service, stack) != Lifetime.SERVICE
        || !service.definition().path("pre_start").isEmpty()) {
      return new Risk(
          create.target(),
          service.name(),
          withDependencies(service, create.number(), null, stack),
          List.of(),
          false,
          null);
    }
    // An image is not new to data that it already runs on, as when a service gets one more replica.
    String image = stack.context().host().image(service.image()).map(Image::id).orElse("");
    DataPlaces places = new DataPlaces(stack.context().host());
    List<DataMount> mounts =
        DataMount.wanted(stack, service, create.number(), null).stream()
            .filter(mount ->
                !service.postStart().isEmpty()
                    || stack.members().of(service.name()).stream()
                        .noneMatch(other ->
                            other.imageId().equals(image)
                                && places.reaches(other.mounts(), mount.source(), true)))
            .toList();
    return new Risk(create.target(), service.name(), mounts, List.of(), false, null);
  }

  private static Risk replacing(
      ComposeOperation.Replace replace, List<? extends Operation> plan, StackAssessment stack) {
    DesiredService service = replace.service();
    Container old = replace.old();
    Lifetime lifetime = lifetime(service, stack);
    if (lifetime == Lifetime.JOB || lifetime.finished(old)) {
      return new Risk(
          old.name(),
          service.name(),
          withDependencies(service, replace.number(), old, stack),
          List.of(old),
          false,
          null);
    }
    boolean hooked =
        !service.postStart().isEmpty()
            || !service.definition().path("pre_start").isEmpty()
            || plan.stream()
                .anyMatch(other ->
                    other instanceof ComposeOperation.Restore restore
                        && restore.layerOf(service.name(), replace.number()).isPresent());
    boolean fetched =
        plan.stream()
            .anyMatch(other ->
                (other.action() == Action.PULL || other.action() == Action.BUILD)
                    && ImageReference.same(other.target(), service.image()));
    boolean kept = stack.service(service.name()).orElseThrow().keepsImage();
    boolean differs = !kept && !stack.context().host().names(service.image(), old);
    List<DataMount> mounts =
        hooked || differs || (fetched && !kept)
            ? reached(service, replace.number(), old, stack)
            : List.of();
    return new Risk(old.name(), service.name(), mounts, List.of(old), !hooked && !differs, old);
  }

  /** What the start of a replica could change. */
  static List<DataMount> reached(
      DesiredService service, int number, @Nullable Container old, StackAssessment stack) {
    return lifetime(service, stack) == Lifetime.JOB
            || !service.definition().path("pre_start").isEmpty()
        ? withDependencies(service, number, old, stack)
        : DataMount.wanted(stack, service, number, old);
  }

  /** A migration reaches its database over the network. */
  private static List<DataMount> withDependencies(
      DesiredService service, int number, @Nullable Container old, StackAssessment stack) {
    Stream<DataMount> others =
        service.dependencies().stream()
            .flatMap(dependency -> stack.service(dependency.service()).stream())
            .filter(dependency -> dependency.lifetime() == Lifetime.SERVICE)
            .flatMap(dependency -> held(dependency, stack).stream());
    return Stream.concat(DataMount.wanted(stack, service, number, old).stream(), others).toList();
  }

  private static List<DataMount> held(ServiceAssessment service, StackAssessment stack) {
    return Stream.concat(
            service.replicas().stream()
                .flatMap(replica -> DataMount.of(replica.container()).stream()),
            service.absent().stream()
                .flatMap(
                    number -> DataMount.wanted(stack, service.service(), number, null).stream()))
        .toList();
  }

  private static Lifetime lifetime(DesiredService service, StackAssessment stack) {
    return stack.service(service.name()).orElseThrow().lifetime();
  }
}
