package dev.driftline.drift.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.Shown;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jgit.diff.Edit;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;

/**
 * The lines that a sync would take from a file on the host and add to it, with a few around them.
 */
public final class TextDiff {
  private static final int CONTEXT = 3;

  /** What a row stands for. */
  public enum Change {
    SAME,
    /** Only the host has it. */
    REMOVED,
    /** Only the source has it. */
    ADDED,
    /** Not a line: it says what is left out. */
    GAP
  }

  /** {@code number} counts from 1, on the host for a removed line and else in the source. */
  public record Row(Change change, int number, String text) {}

  private final List<Row> rows = new ArrayList<>();

  private TextDiff() {}

  /** Whether both sides have lines to show: a file that is secret as a whole has none. */
  public static boolean isPossible(FieldComparison field, Function<Shown, String> text) {
    return field.isFileContent()
        && field.desired() != null
        && field.verdict() != FieldComparison.Verdict.MATCHES
        && Stream.of(field.desired(), field.actual())
            .filter(Objects::nonNull)
            .map(text)
            .noneMatch(Shown.MASK::equals);
  }

  /**
   * The real lines are compared, so one whose secret changed shows as changed though it is masked.
   */
  public static List<Row> of(FieldComparison field, Function<Shown, String> text) {
    Shown actual = Objects.requireNonNullElse(field.actual(), Shown.of(""));
    Shown desired = Objects.requireNonNullElse(field.desired(), Shown.of(""));
    boolean endsDiffer =
        !actual.reveal().isEmpty()
            && actual.reveal().contains("\r\n") != desired.reveal().contains("\r\n");
    List<String> before = lines(text.apply(actual), endsDiffer);
    List<String> after = lines(text.apply(desired), endsDiffer);
    TextDiff diff = new TextDiff();
    int done = 0;
    for (Edit edit : Edits.between(actual.reveal(), desired.reveal())) {
      diff.between(after, done, edit.getBeginB(), diff.rows.isEmpty() ? 0 : CONTEXT, CONTEXT);
      diff.add(Change.REMOVED, before, edit.getBeginA(), edit.getEndA());
      diff.add(Change.ADDED, after, edit.getBeginB(), edit.getEndB());
      done = edit.getEndB();
    }
    diff.between(after, done, after.size(), CONTEXT, 0);
    if (!before.isEmpty()
        && !after.isEmpty()
        && actual.reveal().endsWith("\n") != desired.reveal().endsWith("\n")) {
      diff.rows.add(
          new Row(
              Change.GAP,
              0,
              "only "
                  + (desired.reveal().endsWith("\n") ? "the source" : "the host's file")
                  + " ends in a line break"));
    }
    return List.copyOf(diff.rows);
  }

  private void between(List<String> lines, int from, int to, int leading, int trailing) {
    int hidden = to - from - leading - trailing;
    if (hidden <= 1) {
      add(Change.SAME, lines, from, to);
    } else {
      add(Change.SAME, lines, from, from + leading);
      rows.add(new Row(Change.GAP, 0, hidden + " lines match"));
      add(Change.SAME, lines, to - trailing, to);
    }
  }

  private void add(Change change, List<String> lines, int from, int to) {
    IntStream.range(from, Math.min(to, lines.size()))
        .forEach(index -> rows.add(new Row(change, index + 1, lines.get(index))));
  }

  /** A class of its own, so that JGit loads only when there is a difference to show. */
  private static final class Edits {
    static Iterable<Edit> between(String before, String after) {
      return new HistogramDiff()
          .diff(
              RawTextComparator.DEFAULT,
              new RawText(before.getBytes(UTF_8)),
              new RawText(after.getBytes(UTF_8)));
    }
  }

  private static List<String> lines(String text, boolean showReturns) {
    return text.replace("\r", showReturns ? "␍" : "").replace("\t", "    ").lines().toList();
  }
}
