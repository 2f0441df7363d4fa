package dev.driftline.cli;

import dev.driftline.report.HostReport;
import dev.driftline.report.Report;
import dev.driftline.report.SyncState;

/** What a command exits with. Ordered from best to worst, so the larger of two wins. */
final class ExitCode {
  static final int OK = 0;

  /** Something is drifted or missing, or a sync failed. */
  static final int DRIFT = 1;

  /** Something could not be read, or the input is wrong. */
  static final int UNKNOWN = 2;

  private ExitCode() {}

  static int of(Report report) {
    if (!report.hosts().stream().allMatch(HostReport::reachable)) {
      return UNKNOWN;
    }
    return report.stacks().stream().mapToInt(stack -> of(stack.sync())).max().orElse(OK);
  }

  static int of(SyncState sync) {
    return switch (sync) {
      case IN_SYNC, UNMANAGED -> OK;
      case DRIFTED, MISSING -> DRIFT;
      case UNKNOWN -> UNKNOWN;
    };
  }
}
