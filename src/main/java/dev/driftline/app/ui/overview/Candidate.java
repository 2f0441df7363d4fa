package dev.driftline.app.ui.overview;

import dev.driftline.app.ui.state.HostState;
import dev.driftline.app.ui.state.LastSeen;
import dev.driftline.app.ui.state.Same;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A subject with all that a filter asks about it, worked out once and kept while it is unchanged.
 */
final class Candidate {
  /** What a filter leaves of a candidate, and how many it finds of each status. */
  record Sifted(Filter filter, @Nullable Row row, Map<StatusFilter, Long> counts) {}

  private static final StatusFilter[] STATUSES = StatusFilter.values();

  private final Subject subject;
  private final List<Candidate> below;
  private final Row whole;
  private final Set<StatusFilter> statuses = EnumSet.noneOf(StatusFilter.class);
  private final String names;
  private final boolean counted;
  private final int size;
  private @Nullable Sifted last;

  private Candidate(Subject subject, List<Candidate> below) {
    this.subject = subject;
    this.below = below;
    // Containers stay or go with their service.
    whole =
        new Row(
            subject,
            subject instanceof Subject.OfService
                ? subject.children().stream().map(each -> new Row(each, List.of())).toList()
                : below.stream().map(each -> each.whole).toList());
    for (StatusFilter status : STATUSES) {
      if (status.admits(subject)) {
        statuses.add(status);
      }
    }
    names = searchable(subject);
    counted = isCounted(subject);
    size = (counted ? 1 : 0) + below.stream().mapToInt(Candidate::size).sum();
  }

  /** Takes from {@code before} whatever has not changed. */
  static Candidate of(HostState host, @Nullable Candidate before) {
    if (before != null && Same.instance(((Subject.OfHost) before.subject).host(), host)) {
      return before;
    }
    IdentityHashMap<StackReport, Candidate> known = new IdentityHashMap<>();
    if (before != null) {
      before.below.forEach(each -> known.put(((Subject.OfStack) each.subject).stack(), each));
    }
    return new Candidate(
        new Subject.OfHost(host),
        host.lastKnown().map(LastSeen::stacks).orElse(host.stacks()).stream()
            .map(stack -> known.computeIfAbsent(stack, Candidate::of))
            .toList());
  }

  private static Candidate of(StackReport stack) {
    Subject subject = new Subject.OfStack(stack);
    return new Candidate(
        subject, subject.children().stream().map(part -> new Candidate(part, List.of())).toList());
  }

  /** How many rows it adds to the counts when nothing is filtered. */
  int size() {
    return size;
  }

  Sifted under(Filter filter) {
    if (last == null || !Same.instance(last.filter(), filter)) {
      Map<StatusFilter, Long> counts = new EnumMap<>(StatusFilter.class);
      for (StatusFilter status : STATUSES) {
        counts.put(status, 0L);
      }
      last = new Sifted(filter, sift(filter, counts), counts);
    }
    return last;
  }

  /** A row stays when it passes, or when one below it does. */
  private @Nullable Row sift(Filter filter, Map<StatusFilter, Long> counts) {
    boolean found = filter.finds(subject, names);
    if (found && counted) {
      for (StatusFilter status : statuses) {
        counts.merge(status, 1L, Long::sum);
      }
    }
    boolean standsAlone = !filter.picksRows() || counted || subject instanceof Subject.OfResource;
    boolean passes = found && standsAlone && statuses.contains(filter.status());
    if (below.isEmpty()) {
      return passes ? whole : null;
    }
    List<Row> rows = new ArrayList<>(below.size());
    for (Candidate child : below) {
      Row row = child.sift(filter, counts);
      if (row != null) {
        rows.add(row);
      }
    }
    if (rows.isEmpty() && !passes) {
      return null;
    }
    return Same.elements(rows, whole.children()) ? whole : new Row(subject, rows);
  }

  /**
   * Services are counted. So is a stack or host whose verdict none of its services explains, or the
   * counts would hide, say, a drifted network.
   */
  private static boolean isCounted(Subject subject) {
    return switch (subject) {
      case Subject.OfService _ -> true;
      case Subject.OfStack(StackReport stack) -> stack.services().isEmpty() || !isExplained(stack);
      case Subject.OfHost(HostState host) -> host.error().isPresent() && host.stacks().isEmpty();
      case Subject.OfContainer _, Subject.OfResource _ -> false;
    };
  }

  private static boolean isExplained(StackReport stack) {
    return stack.sync() == SyncState.IN_SYNC
        || stack.services().stream().anyMatch(service -> service.sync() == stack.sync());
  }

  /** Names and ports only: matching on values would let a search guess a secret. */
  private static String searchable(Subject subject) {
    List<String> names = new ArrayList<>(subject.path());
    if (subject instanceof Subject.OfService(var _, ServiceReport service)) {
      RowText text = RowText.of(subject);
      names.add(text.desired());
      names.add(text.actual());
      for (ContainerReport container : service.containers()) {
        names.add(container.name());
        names.addAll(container.ports());
      }
    }
    for (FieldComparison field : subject.fields()) {
      if (field.differs()) {
        names.add(field.field());
      }
      // For a service that publishes nothing now, or does so through a swarm.
      if (field.field().equals("ports")) {
        Stream.of(field.desired(), field.actual())
            .filter(Objects::nonNull)
            .forEach(side -> names.add(side.text()));
      }
    }
    return String.join("\n", names).toLowerCase(Locale.ROOT);
  }
}
