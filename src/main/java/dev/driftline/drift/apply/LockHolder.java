package dev.driftline.drift.apply;

import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;

/**
 * Who holds a lock, as its labels say.
 *
 * @param token tells one taking of the lock from any other
 * @param lease how long the holder may be silent before it counts as dead
 */
record LockHolder(String user, String computer, String since, String token, Duration lease) {
  private static final String LEASE_VARIABLE = "DRIFTLINE_LOCK_SECONDS";
  private static final int LONGEST_LEASE = 45;
  private static final int LONGEST_TEXT = 64;
  private static final String PURPOSE = "lock";
  private static final String USER = DriftlineLabels.PREFIX + "user";
  private static final String COMPUTER =
      DriftlineLabels.PREFIX + "desk"; // as released locks spell it
  private static final String SINCE = DriftlineLabels.PREFIX + "since";
  private static final String TOKEN = DriftlineLabels.PREFIX + "token";
  private static final String LEASE = DriftlineLabels.PREFIX + "lease";

  static LockHolder at(Computer computer, String token) {
    String lease = computer.variable(LEASE_VARIABLE).orElse(String.valueOf(LONGEST_LEASE));
    return new LockHolder(
        computer.user(),
        computer.variable("DRIFTLINE_DESK").orElseGet(Computer::machine),
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        token,
        lease(lease)
            .orElseThrow(() ->
                new DriftlineException(
                    LEASE_VARIABLE + " must be a whole number from 1 to " + LONGEST_LEASE + ".")));
  }

  /** Empty for an object that only has a lock's name. */
  static Optional<LockHolder> of(Map<String, String> labels) {
    if (!PURPOSE.equals(labels.get(DriftlineLabels.HELPER))) {
      return Optional.empty();
    }
    return Optional.of(
        new LockHolder(
            text(labels, USER),
            text(labels, COMPUTER),
            text(labels, SINCE),
            text(labels, TOKEN),
            lease(text(labels, LEASE)).orElse(Duration.ofSeconds(LONGEST_LEASE))));
  }

  Map<String, String> labels() {
    return Map.of(
        DriftlineLabels.HELPER,
        PURPOSE,
        USER,
        user,
        COMPUTER,
        computer,
        SINCE,
        since,
        TOKEN,
        token,
        LEASE,
        String.valueOf(lease.toSeconds()));
  }

  /** Such as {@code ann on laptop since 2026-03-01 09:30:00 UTC}. */
  String describe() {
    return user
        + " on "
        + computer
        + " since "
        + since.replaceFirst("^(\\S+)T(\\S+)Z$", "$1 $2 UTC");
  }

  private static Optional<Duration> lease(String seconds) {
    return Optional.of(seconds)
        .filter(text -> text.matches("[1-9]\\d?") && Integer.parseInt(text) <= LONGEST_LEASE)
        .map(text -> Duration.ofSeconds(Integer.parseInt(text)));
  }

  /** Anyone who can reach the host can have written it. */
  private static String text(Map<String, String> labels, String key) {
    String plain = labels.getOrDefault(key, "?").replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?");
    return plain.length() > LONGEST_TEXT ? plain.substring(0, LONGEST_TEXT) + "…" : plain;
  }
}
