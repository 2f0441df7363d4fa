package dev.driftline.drift.report;

import dev.driftline.base.Ignores;
import dev.driftline.base.Origin;
import dev.driftline.base.Shown;
import dev.driftline.base.Worded;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One field, desired beside actual. A null side is not set.
 *
 * @param field Compose's name for it, such as {@code environment.MODE}
 * @param origin where the desired value was written; null for a default
 * @param note why the verdict is what it is, where the two values do not show it; holds no value
 *     that could be secret
 */
public record FieldComparison(
    String field,
    @Nullable Shown desired,
    @Nullable Shown actual,
    Verdict verdict,
    Remedy remedy,
    @Nullable Origin origin,
    @Nullable String note) {

  /** Ends the name of a field that holds a mounted file's content. */
  public static final String CONTENT = ".content";

  /** Ends the name of the field that says which file or folder a container has mounted. */
  public static final String MOUNTED = ".mounted";

  public
  FieldComparison { // A large fleet has hundreds of thousands of these, and nearly all of them
    // match.
    field = field.intern();
    actual = Objects.equals(desired, actual) ? desired : actual;
  }

  /** How the two sides relate. */
  public enum Verdict implements Worded {
    MATCHES,
    /** Two spellings of one image. */
    RESPELLED,
    DIFFERS,
    /** Differs, but the workspace says to ignore it. */
    IGNORED,
    /** Differs, but a hold keeps it until that expires. */
    HELD,
    /** One side cannot be read. */
    NOT_COMPARED
  }

  public static FieldComparison notCompared(String field, @Nullable Origin origin, String why) {
    return new FieldComparison(field, null, null, Verdict.NOT_COMPARED, Remedy.NONE, origin, why);
  }

  public static boolean isFileContent(@Nullable String field) {
    return field != null
        && field.endsWith(CONTENT)
        && field.matches("(volumes\\./|configs\\.|secrets\\.).+\\.content");
  }

  public boolean isFileContent() {
    return isFileContent(field);
  }

  public boolean isMounted() {
    return field.endsWith(MOUNTED) && field.matches("(volumes\\./|configs\\.|secrets\\.).+");
  }

  public boolean differs() {
    return verdict == Verdict.DIFFERS;
  }

  public FieldComparison withValues(@Nullable Shown wanted, @Nullable Shown found) {
    return Objects.equals(wanted, desired) && Objects.equals(found, actual)
        ? this
        : new FieldComparison(field, wanted, found, verdict, remedy, origin, note);
  }

  public FieldComparison judged(Verdict other, Remedy action) {
    return new FieldComparison(field, desired, actual, other, action, origin, note);
  }

  public FieldComparison ignored() {
    return judged(Verdict.IGNORED, Remedy.NONE);
  }

  public FieldComparison withNote(@Nullable String text) {
    return Objects.equals(text, note)
        ? this
        : new FieldComparison(field, desired, actual, verdict, remedy, origin, text);
  }

  /** Whether it differs, and a sync must leave it so. */
  public boolean isExcused() {
    return verdict == Verdict.IGNORED || verdict == Verdict.HELD;
  }

  /**
   * A difference as the workspace has it: ignored, held, or drift. {@code name} includes the
   * service.
   */
  public FieldComparison under(Ignores ignores, String name) {
    String hold = ignores.holdRemark(name).orElse(null);
    if (!ignores.covers(name)) {
      return hold == null ? this : withNote(note == null ? hold : hold + " " + note);
    }
    return hold == null ? ignored() : judged(Verdict.HELD, Remedy.NONE).withNote(hold);
  }
}
