package dev.driftline.app.ui.overview;

import dev.driftline.app.ui.state.Subject;
import dev.driftline.base.Worded;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.updates.Update;
import java.util.Optional;

/** The counts above the tree. */
public enum StatusFilter implements Worded {
  ALL,
  IN_SYNC,
  DRIFTED,
  MISSING,
  UNMANAGED,
  UNKNOWN,
  DEGRADED,
  UPDATE_AVAILABLE;

  boolean admits(Subject subject) {
    return switch (this) {
      case ALL -> true;
      case IN_SYNC -> subject.sync() == SyncState.IN_SYNC;
      case DRIFTED -> subject.sync() == SyncState.DRIFTED;
      case MISSING -> subject.sync() == SyncState.MISSING;
      case UNMANAGED -> subject.sync() == SyncState.UNMANAGED;
      case UNKNOWN -> subject.sync() == SyncState.UNKNOWN;
      case DEGRADED -> subject.health().equals(Optional.of(Health.DEGRADED));
      case UPDATE_AVAILABLE ->
          subject instanceof Subject.OfService
              && subject.findings().stream()
                  .anyMatch(finding -> Update.FIELD.equals(finding.field()));
    };
  }
}
