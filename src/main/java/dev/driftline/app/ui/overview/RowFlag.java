package dev.driftline.app.ui.overview;

import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.HostState;
import dev.driftline.app.ui.state.ImageCase;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.state.Words;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.report.Owner;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.kordamp.ikonli.feather.Feather;

/** Picks the one thing that is worth saying beside a row's name. */
final class RowFlag {
  private RowFlag() {}

  static Optional<Look> of(Subject subject) {
    return lastKnown(subject)
        .or(() -> unsafe(subject))
        .or(() -> ownership(subject))
        .or(() -> image(subject))
        .or(() -> differences(subject))
        .or(() -> held(subject))
        .or(() -> remark(subject));
  }

  private static Optional<Look> lastKnown(Subject subject) {
    return subject instanceof Subject.OfHost(HostState host)
        ? host.lastKnown().map(seen -> new Look(Feather.CLOCK, "As of " + seen.age(), Tone.WARNING))
        : Optional.empty();
  }

  private static Optional<Look> unsafe(Subject subject) {
    HostReport report = subject instanceof Subject.OfHost each ? each.host().report() : null;
    return report == null || report.warnings().isEmpty()
        ? Optional.empty()
        : Optional.of(new Look(Feather.UNLOCK, "No TLS", Tone.WARNING));
  }

  private static Optional<Look> ownership(Subject subject) {
    if (subject instanceof Subject.OfResource part && part.declared()) {
      return Optional.ofNullable(part.resource().owner())
          .filter(Owner::foreign)
          .map(owner -> new Look(Feather.SHIELD, "Other owner", Tone.NEUTRAL));
    }
    return subject.findings().stream()
        .filter(finding -> finding.kind() == Kind.OWNERSHIP && finding.level() != Level.NOTE)
        .min(Comparator.comparing(Finding::level))
        .map(Look::of);
  }

  private static Optional<Look> image(Subject subject) {
    return ImageCase.among(subject.fields())
        .filter(image -> image != ImageCase.RESPELLED)
        .map(Look::of);
  }

  private static Optional<Look> differences(Subject subject) {
    long differing = subject.fields().stream().filter(FieldComparison::differs).count();
    return differing == 0 || subject.sync() != SyncState.DRIFTED
        ? Optional.empty()
        : Optional.of(new Look(Feather.EDIT_2, Words.count(differing, "field"), Tone.WARNING));
  }

  private static Optional<Look> held(Subject subject) {
    boolean held =
        subject instanceof Subject.OfStack(StackReport stack)
            ? !stack.held().isEmpty()
            : subject.fields().stream()
                .anyMatch(field -> field.verdict() == FieldComparison.Verdict.HELD);
    return held
        ? Optional.of(new Look(Feather.LOCK, FieldComparison.Verdict.HELD.label(), Tone.ACCENT))
        : Optional.empty();
  }

  /** What is no drift, but should not stay hidden in a closed row. */
  private static Optional<Look> remark(Subject subject) {
    return Stream.concat(
            subject.findings().stream().flatMap(finding -> ImageCase.of(finding).stream()),
            ImageCase.among(subject.fields()).stream())
        .max(Comparator.naturalOrder())
        .map(Look::of);
  }
}
