package dev.driftline.app.ui.state;

import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Anything that has a row in the tree and a page of detail. */
public sealed interface Subject {
  /** The names from the host down. It stays the same across refreshes. */
  List<String> path();

  String name();

  SyncState sync();

  /** Empty for what has no health, such as a volume. */
  default Optional<Health> health() {
    return Optional.empty();
  }

  default List<Subject> children() {
    return List.of();
  }

  default List<Finding> findings() {
    return List.of();
  }

  default List<FieldComparison> fields() {
    return List.of();
  }

  /** This and everything below it, parents first. */
  default Stream<Subject> withDescendants() {
    return Stream.concat(Stream.of(this), children().stream().flatMap(Subject::withDescendants));
  }

  /** A stack, or a part of one. */
  sealed interface InStack extends Subject {
    StackReport stack();

    /** The service that this is, or that this container belongs to. */
    default Optional<ServiceReport> owningService() {
      return switch (this) {
        case OfService row -> Optional.of(row.service());
        case OfContainer row -> Optional.of(row.service());
        case OfStack _, OfResource _ -> Optional.empty();
      };
    }

    default boolean declared() {
      return stack().source() != null;
    }
  }

  /** A host shows its worst declared stack. */
  record OfHost(HostState host) implements Subject {
    @Override
    public List<String> path() {
      return List.of(name());
    }

    @Override
    public String name() {
      return host.name();
    }

    @Override
    public SyncState sync() {
      if (host.report() == null || host.error().isPresent()) {
        return SyncState.UNKNOWN;
      }
      return host.stacks().stream()
          .map(StackReport::sync)
          .filter(state -> state != SyncState.UNMANAGED)
          .reduce(SyncState::worse)
          .orElse(SyncState.UNMANAGED);
    }

    @Override
    public Optional<Health> health() {
      return host.error().isPresent()
          ? Optional.of(Health.UNKNOWN)
          : host.stacks().stream()
              // What is parked, or is nobody's stack, may well be stopped.
              .filter(stack ->
                  stack.health() != Health.STOPPED
                      || (stack.source() != null && stack.sync() != SyncState.IN_SYNC))
              .map(StackReport::health)
              .reduce(Health::worse);
    }

    @Override
    public List<Subject> children() {
      return host.stacks().stream().<Subject>map(OfStack::new).toList();
    }
  }

  record OfStack(StackReport stack) implements InStack {
    @Override
    public List<String> path() {
      return List.of(stack.id().host(), name());
    }

    @Override
    public String name() {
      return stack.id().name();
    }

    @Override
    public SyncState sync() {
      return stack.sync();
    }

    @Override
    public Optional<Health> health() {
      return Optional.of(stack.health());
    }

    @Override
    public List<Finding> findings() {
      return stack.findings();
    }

    @Override
    public List<Subject> children() {
      return Stream.<Subject>concat(
              stack.services().stream().map(service -> new OfService(stack, service)),
              stack.resources().stream().map(resource -> new OfResource(stack, resource)))
          .toList();
    }
  }

  record OfService(StackReport stack, ServiceReport service) implements InStack {
    @Override
    public List<String> path() {
      // A deployment from another folder may use the name of a declared service.
      String step = isNamesake() ? name() + " (elsewhere)" : name();
      return List.of(stack.id().host(), stack.id().name(), step);
    }

    @Override
    public String name() {
      return service.name();
    }

    @Override
    public SyncState sync() {
      return service.sync();
    }

    @Override
    public Optional<Health> health() {
      return Optional.of(service.health());
    }

    @Override
    public List<Finding> findings() {
      return isNamesake() ? List.of() : stack.findingsOf(name());
    }

    @Override
    public List<FieldComparison> fields() {
      return service.fields();
    }

    @Override
    public List<Subject> children() {
      return service.containers().stream()
          .<Subject>map(container -> new OfContainer(stack, service, container))
          .toList();
    }

    public boolean orphan() {
      return declared() && sync() == SyncState.UNMANAGED;
    }

    private boolean isNamesake() {
      return orphan()
          && stack.services().stream()
              .filter(other -> other.name().equals(name()))
              .findFirst()
              .filter(service::equals)
              .isEmpty();
    }
  }

  record OfContainer(StackReport stack, ServiceReport service, ContainerReport container)
      implements InStack {
    @Override
    public List<String> path() {
      return Stream.concat(new OfService(stack, service).path().stream(), Stream.of(name()))
          .toList();
    }

    @Override
    public String name() {
      return container.name();
    }

    @Override
    public SyncState sync() {
      return container.sync();
    }

    @Override
    public Optional<Health> health() {
      return Optional.of(container.health());
    }

    @Override
    public List<FieldComparison> fields() {
      return container.fields();
    }
  }

  record OfResource(StackReport stack, ResourceReport resource) implements InStack {
    @Override
    public List<String> path() {
      return List.of(stack.id().host(), stack.id().name(), resource.type().word() + " " + name());
    }

    @Override
    public String name() {
      return resource.name();
    }

    @Override
    public SyncState sync() {
      return resource.sync();
    }

    @Override
    public List<FieldComparison> fields() {
      return resource.fields();
    }
  }
}
