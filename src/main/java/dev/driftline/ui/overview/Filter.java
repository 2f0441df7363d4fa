package dev.driftline.ui.overview;

import dev.driftline.report.FieldComparison;
import dev.driftline.report.StackReport;
import dev.driftline.report.SyncState;
import dev.driftline.ui.state.HostState;
import dev.driftline.ui.state.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which rows the tree shows, and what the counts say. */
record Filter(StatusFilter status, String search, Place place) {

  /** Whether it picks rows out of their stacks, which then need to be open. */
  boolean picksRows() {
    return status != StatusFilter.ALL || !search.isBlank();
  }

  /** A row stays when it passes, or when one below it does. */
  List<Row> apply(List<Subject> subjects) {
    List<Row> rows = new ArrayList<>();
    for (Subject subject : subjects) {
      List<Row> children = apply(subject.children());
      boolean standsAlone =
          !picksRows() || isCounted(subject) || subject instanceof Subject.OfResource;
      if (subject instanceof Subject.OfService && admits(subject)) {
        rows.add(
            new Row(
                subject,
                subject.children().stream()
                    .map(container -> new Row(container, List.of()))
                    .toList()));
      } else if (!children.isEmpty() || (standsAlone && admits(subject))) {
        rows.add(new Row(subject, children));
      }
    }
    return rows;
  }

  /** How many there are of each status, under the search and the place. */
  Map<StatusFilter, Long> count(List<Subject> counted) {
    List<Subject> found = counted.stream().filter(this::finds).toList();
    return Stream.of(StatusFilter.values())
        .collect(
            Collectors.toMap(each -> each, each -> found.stream().filter(each::admits).count()));
  }

  /**
   * Services are counted. So is a stack or host whose verdict none of its services explains, or the
   * counts would hide, say, a drifted network.
   */
  static boolean isCounted(Subject subject) {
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

  private boolean admits(Subject subject) {
    return status.admits(subject) && finds(subject);
  }

  private boolean finds(Subject subject) {
    return place.holds(subject) && matchesSearch(subject);
  }

  private boolean matchesSearch(Subject subject) {
    if (search.isBlank()) {
      return true;
    }
    String text = searchable(subject).collect(Collectors.joining("\n")).toLowerCase(Locale.ROOT);
    return Stream.of(search.strip().toLowerCase(Locale.ROOT).split("\\s+", -1))
        .allMatch(text::contains);
  }

  /** Names only: matching on values would let a search guess a secret. */
  private static Stream<String> searchable(Subject subject) {
    RowText text = RowText.of(subject);
    return Stream.of(
            subject.path().stream(),
            subject instanceof Subject.OfService
                ? Stream.of(text.desired(), text.actual())
                : Stream.<String>empty(),
            subject instanceof Subject.OfService
                ? subject.children().stream().map(Subject::name)
                : Stream.<String>empty(),
            subject.fields().stream().filter(FieldComparison::differs).map(FieldComparison::field))
        .flatMap(words -> words);
  }
}
