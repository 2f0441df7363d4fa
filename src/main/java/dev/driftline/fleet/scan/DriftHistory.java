package dev.driftline.fleet.scan;

import dev.driftline.base.Commit;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Origin;
import dev.driftline.base.Shown;
import dev.driftline.desired.git.Checkout;
import dev.driftline.desired.stack.Applied;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.drift.check.VariableReach;
import dev.driftline.drift.report.FieldHistory;
import dev.driftline.drift.report.FieldHistory.Cause;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.secrets.Secrets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the commit behind each drifted field, and which side moved. */
final class DriftHistory {
  private static final Set<Kind> OF_FIELDS = Set.of(Kind.CHANGED, Kind.IMAGE, Kind.REPLICAS);

  private final StackRead read;
  private final Checkout checkout;
  private final AppliedCommits applied;
  private final Function<StackFiles, StackReport> judge;
  private final Map<String, Optional<StackReport>> earlier = new HashMap<>();

  /** {@code judge} compares other files with the same live host. */
  DriftHistory(
      StackRead read,
      Checkout checkout,
      AppliedCommits applied,
      Function<StackFiles, StackReport> judge) {
    this.read = read;
    this.checkout = checkout;
    this.applied = applied;
    this.judge = judge;
  }

  static boolean explains(Finding finding) {
    return finding.isDrift() && OF_FIELDS.contains(finding.kind()) && finding.field() != null;
  }

  List<FieldHistory> of(StackReport report, Secrets secrets) {
    return report.findings().stream()
        .filter(DriftHistory::explains)
        .map(finding -> of(finding, report, secrets))
        .filter(history -> history.commit() != null || history.cause() != null)
        .distinct()
        .toList();
  }

  /** A preview or an old commit that happens to match was not applied by anyone. */
  void noteMatches(StackReport report) {
    if (!checkout.source().preview()
        && checkout.fetch().failure() == null
        && !checkout.fetch().offline()) {
      applied.note(
          report.services().stream()
              .filter(service -> service.sync() == SyncState.IN_SYNC)
              .map(ServiceReport::name)
              .toList(),
          Applied.of(checkout.commit(), read.config()));
    }
  }

  private FieldHistory of(Finding finding, StackReport report, Secrets secrets) {
    String service = finding.service();
    String field = Objects.requireNonNull(finding.field());
    Origin origin =
        finding.origin() == null ? null : read.files().output().inFiles(finding.origin());
    Commit blamed = origin == null ? null : checkout.blame(origin).orElse(null);
    Applied last = service == null ? null : applied.of(service).orElse(null);
    Cause cause = last == null ? null : cause(finding, last, report);
    if (last != null && (cause == Cause.HOST || cause == Cause.BOTH)) {
      Shown desired = secrets.field(service, field, finding.desired(), finding.actual()).desired();
      boolean certain =
          last.settings().equals(Applied.of(checkout.commit(), read.config()).settings())
              && (desired == null || !desired.isMasked())
              && isDecidedByGit(service, field, origin);
      cause = certain ? cause : (cause == Cause.HOST ? Cause.NOT_GIT : Cause.FILE);
    }
    return new FieldHistory(service, field, blamed, cause, last == null ? null : last.commit());
  }

  private @Nullable Cause cause(Finding finding, Applied last, StackReport now) {
    Optional<StackReport> then =
        last.commit().equals(checkout.commit().id())
            ? Optional.of(now)
            : earlier.computeIfAbsent(last.commit(), this::reportAt);
    return then.filter(report ->
            report.services().stream()
                .anyMatch(service ->
                    service.name().equals(finding.service())
                        && Set.of(SyncState.IN_SYNC, SyncState.DRIFTED).contains(service.sync())))
        .map(report ->
            report.findingsOf(Objects.requireNonNull(finding.service())).stream()
                .filter(old -> explains(old) && Objects.equals(old.field(), finding.field()))
                .findFirst()
                .map(old ->
                    Objects.equals(old.desired(), finding.desired()) ? Cause.HOST : Cause.BOTH)
                .orElse(Cause.FILE))
        .orElse(null);
  }

  private Optional<StackReport> reportAt(String commit) {
    try {
      // A label could name any commit of the mirror, such as an unreviewed branch's.
      return checkout
          .at(commit)
          .map(old -> read.files().at(old, checkout.descendsFrom(old)))
          .map(judge);
    } catch (DriftlineException e) {
      return Optional.empty(); // it no longer loads, so the cause stays open
    }
  }

  private boolean isDecidedByGit(@Nullable String service, String field, @Nullable Origin origin) {
    boolean generated = !read.files().output().documents().isEmpty();
    if (origin == null ? generated : !checkout.holds(origin.file())) {
      return false;
    }
    boolean variable =
        read.written().stream()
            .flatMap(project -> project.provenance().variableUses().stream())
            .anyMatch(use -> VariableReach.reaches(use, service, field));
    boolean fromAFile =
        field.matches("(configs|secrets)\\b.*")
            || (origin == null && field.matches("(environment|labels)\\..*"));
    return !(read.readsOtherFiles() && (variable || fromAFile));
  }
}
