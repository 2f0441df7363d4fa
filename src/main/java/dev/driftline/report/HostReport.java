package dev.driftline.report;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One host at the time that it was read.
 *
 * @param error why it is unreachable and what to do; null when it was read
 * @param engine such as {@code Docker 28.5.2}
 */
public record HostReport(
    String name,
    String address,
    @Nullable String error,
    @Nullable String engine,
    List<String> warnings,
    Instant readAt) {

  public boolean reachable() {
    return error == null;
  }
}
