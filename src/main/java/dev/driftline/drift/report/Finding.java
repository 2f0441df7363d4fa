package dev.driftline.drift.report;

import dev.driftline.base.Origin;
import dev.driftline.base.Shown;
import org.jspecify.annotations.Nullable;

/** One thing that the operator should know about a stack. */
public record Finding(
    Kind kind,
    Level level,
    Remedy remedy,
    String message,
    @Nullable String service,
    @Nullable String field,
    @Nullable Shown desired,
    @Nullable Shown actual,
    @Nullable Origin origin,
    @Nullable Consent liftedBy) {

  public static Finding drift(Kind kind, Remedy remedy, String message) {
    return new Finding(kind, Level.DRIFT, remedy, message, null, null, null, null, null, null);
  }

  public static Finding warning(Kind kind, String message) {
    return new Finding(
        kind, Level.WARNING, Remedy.NONE, message, null, null, null, null, null, null);
  }

  public static Finding note(Kind kind, String message) {
    return new Finding(kind, Level.NOTE, Remedy.NONE, message, null, null, null, null, null, null);
  }

  public Finding forService(@Nullable String name) {
    return new Finding(
        kind, level, remedy, message, name, field, desired, actual, origin, liftedBy);
  }

  public Finding onField(String name, @Nullable Shown wanted, @Nullable Shown found) {
    return new Finding(
        kind, level, remedy, message, service, name, wanted, found, origin, liftedBy);
  }

  public Finding at(@Nullable Origin place) {
    return new Finding(
        kind, level, remedy, message, service, field, desired, actual, place, liftedBy);
  }

  public Finding withMessage(String text) {
    return new Finding(
        kind, level, remedy, text, service, field, desired, actual, origin, liftedBy);
  }

  public Finding until(@Nullable Consent consent) {
    return new Finding(
        kind, level, remedy, message, service, field, desired, actual, origin, consent);
  }

  public Finding withRemedy(Remedy other) {
    return new Finding(
        kind, level, other, message, service, field, desired, actual, origin, liftedBy);
  }

  public Finding asManualDrift() {
    return new Finding(
        kind,
        Level.DRIFT,
        Remedy.MANUAL,
        message,
        service,
        field,
        desired,
        actual,
        origin,
        liftedBy);
  }

  public boolean isDrift() {
    return level == Level.DRIFT;
  }
}
