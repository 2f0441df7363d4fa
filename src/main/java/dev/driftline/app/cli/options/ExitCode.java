package dev.driftline.app.cli.options;

import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.SyncState;

/** What a command exits with. Ordered from best to worst, so the larger of two wins. */
public final class ExitCode {
  public static final int OK = 0;

  /** Something is drifted or missing, or a sync failed. */
  public static final int DRIFT = 1;

  /** Something could not be read, or the input is wrong. */
  public static final int UNKNOWN = 2;

  private ExitCode() {}

  public static int of(Report report) {
    if (!report.hosts().stream().allMatch(HostReport::reachable)) {
      return UNKNOWN;
    }
    return report.stacks().stream().mapToInt(stack -> of(stack.sync())).max().orElse(OK);
  }

  public static int of(SyncState sync) {
    return switch (sync) {
      case IN_SYNC, UNMANAGED -> OK;
      case DRIFTED, MISSING -> DRIFT;
      case UNKNOWN -> UNKNOWN;
    };
  }
}
