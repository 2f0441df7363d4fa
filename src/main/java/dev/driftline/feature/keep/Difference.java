package dev.driftline.feature.keep;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Suggestions;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One field of a report that is not as the files have it.
 *
 * @param service null for a network's or volume's field
 * @param container the ID of one that has the live value; null where no one container does
 */
public record Difference(
    @Nullable String service, FieldComparison field, @Nullable String container) {
  /** In place of a field's name, which always has a dot: every field that differs. */
  public static final String ALL = "all";

  /** Those that differ, whether or not they are ignored or held. */
  public static List<Difference> in(StackReport stack) {
    return all(stack).stream()
        .filter(each -> each.field.differs() || each.field.isExcused())
        .toList();
  }

  /** Throws, with the nearest name, unless the field differs. */
  public static Difference named(StackReport stack, String name) {
    List<Difference> all = in(stack);
    return all.stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow(() ->
            new DriftlineException(
                stack.sync() == SyncState.UNKNOWN
                    ? "The state of "
                        + stack.id()
                        + " is unknown. "
                        + stack.findings().stream().findFirst().map(Finding::message).orElse("")
                    : "No field \""
                        + name
                        + "\" differs in "
                        + stack.id()
                        + "."
                        + Suggestions.didYouMean(
                            name, all.stream().map(Difference::name).toList())));
  }

  static List<Difference> all(StackReport stack) {
    List<Difference> all = new ArrayList<>();
    for (ServiceReport service : stack.services()) {
      service
          .containers()
          .forEach(container ->
              container
                  .fields()
                  .forEach(
                      field -> all.add(new Difference(service.name(), field, container.id()))));
      service.fields().forEach(field -> all.add(new Difference(service.name(), field, null)));
    }
    stack
        .resources()
        .forEach(resource ->
            resource.fields().forEach(field -> all.add(new Difference(null, field, null))));
    stack.findings().forEach(finding -> replicas(finding).ifPresent(all::add));
    return all;
  }

  /** A compose service's count is a finding, as it is no field of any container. */
  public static Optional<Difference> replicas(Finding finding) {
    FieldComparison.Verdict verdict =
        finding.isDrift() ? FieldComparison.Verdict.DIFFERS : FieldComparison.Verdict.HELD;
    return Optional.of(finding)
        .filter(_ -> "replicas".equals(finding.field()))
        .map(_ ->
            new Difference(
                finding.service(),
                new FieldComparison(
                    "replicas",
                    finding.desired(),
                    finding.actual(),
                    verdict,
                    finding.remedy(),
                    finding.origin(),
                    null),
                null));
  }

  /** As {@code ignore} and {@code holds} spell it. */
  public String name() {
    return service == null ? field.field() : service + "." + field.field();
  }
}
