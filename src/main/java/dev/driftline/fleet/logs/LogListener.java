package dev.driftline.fleet.logs;

/** Takes what a {@link LogQuery} finds. Calls come from several threads at once. */
public interface LogListener {
  /** In order for one container, but not across them. */
  void line(LogLine line);

  /** Every host has given its earlier lines, or has failed. */
  void caughtUp();

  /** Why a host or a container gives no lines. Empty once it does again. */
  void problem(String source, String why);
}
