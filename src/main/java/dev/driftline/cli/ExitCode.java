package dev.driftline.cli;

/** What a command exits with. Ordered from best to worst, so the larger of two wins. */
final class ExitCode {
  static final int OK = 0;

  /** Something is drifted or missing, or a sync failed. */
  static final int DRIFT = 1;

  /** Something could not be read, or the input is wrong. */
  static final int UNKNOWN = 2;

  private ExitCode() {}
}
