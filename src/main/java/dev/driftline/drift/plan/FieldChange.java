package dev.driftline.drift.plan;

import dev.driftline.base.Shown;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One field that an operation changes. A null side is not set. */
public record FieldChange(String field, @Nullable Shown from, @Nullable Shown to) {
  /** {@code before} is the plan's own report, so the values are masked as they are there. */
  static List<FieldChange> of(Operation operation, StackReport before) {
    Action action = operation.action();
    Set<FieldChange> changes = new LinkedHashSet<>();
    List<ServiceReport> scheduled =
        before.services().stream().filter(service -> operation.schedules(service.name())).toList();
    for (ServiceReport service : scheduled) {
      Stream.concat(
              service.fields().stream(),
              service.containers().stream().flatMap(container -> container.fields().stream()))
          .filter(FieldComparison::differs)
          .forEach(
              field -> changes.add(of(scheduled.size() > 1 ? service.name() + "." : "", field)));
    }
    Stream<FieldComparison> ofContainer =
        before.services().stream()
            .flatMap(service -> service.containers().stream())
            .filter(container -> container.name().equals(operation.target()))
            .flatMap(container -> container.fields().stream())
            .filter(field -> !field.isFileContent());
    Stream<FieldComparison> ofResource =
        before.resources().stream()
            .filter(resource ->
                operation.target().equals(resource.type().word() + " " + resource.name()))
            .flatMap(resource -> resource.fields().stream());
    Stream.concat(ofContainer, ofResource)
        .filter(field ->
            field.differs()
                && (action == Action.RECREATE
                    || (action == Action.UPDATE && field.remedy() == Remedy.UPDATE)))
        .forEach(field -> changes.add(of("", field)));
    return List.copyOf(changes);
  }

  private static FieldChange of(String prefix, FieldComparison field) {
    // A file's lines are for a diff.
    return field.isFileContent()
        ? new FieldChange(
            prefix + field.field(), Shown.of("the host's content"), Shown.of("the source's"))
        : new FieldChange(prefix + field.field(), field.actual(), field.desired());
  }
}
