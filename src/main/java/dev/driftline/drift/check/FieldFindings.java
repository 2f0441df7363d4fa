package dev.driftline.drift.check;

import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import java.util.Optional;

/** Turns compared fields into findings. The values stay out of the messages. */
public final class FieldFindings {
  private FieldFindings() {}

  public static Optional<Finding> of(FieldComparison field) {
    Kind kind = field.field().equals("image") ? Kind.IMAGE : Kind.CHANGED;
    Optional<Finding> finding =
        switch (field.verdict()) {
          case MATCHES, IGNORED -> Optional.empty();
          case HELD -> Optional.of(Finding.note(kind, sentences(difference(field), field)));
          case RESPELLED ->
              Optional.of(
                  Finding.note(kind, sentences("The image is only spelled differently.", field)));
          case NOT_COMPARED ->
              Optional.of(
                  Finding.note(kind, sentences(field.field() + " was not compared.", field)));
          case DIFFERS ->
              Optional.of(Finding.drift(kind, field.remedy(), sentences(difference(field), field)));
        };
    return finding.map(
        found -> found.onField(field.field(), field.desired(), field.actual()).at(field.origin()));
  }

  /** For a service's field, whose remedy is manual only where a mount changes. */
  public static Optional<Finding> liftable(FieldComparison field) {
    return of(field)
        .map(found -> found.remedy() == Remedy.MANUAL ? found.until(Consent.MOUNT_CHANGE) : found);
  }

  private static String difference(FieldComparison field) {
    if (field.desired() == null) {
      return field.field() + " is set on the host but not in the file.";
    }
    return field.field()
        + (field.actual() == null
            ? " is in the file but not set on the host."
            : " differs from the file.");
  }

  private static String sentences(String first, FieldComparison field) {
    String note = field.note();
    if (note == null || note.isEmpty()) {
      return first;
    }
    return first
        + " "
        + Character.toUpperCase(note.charAt(0))
        + note.substring(1)
        + (note.endsWith(".") ? "" : ".");
  }
}
