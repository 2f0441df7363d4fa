package dev.driftline.app.cli.output;

import dev.driftline.base.Shown;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.TextDiff;
import java.util.ArrayList;
import java.util.List;

/** The lines in which a mounted file differs. */
final class FileDiffText {
  private FileDiffText() {}

  static List<Line> lines(FieldComparison field) {
    List<Line> lines = new ArrayList<>();
    lines.add(Line.of(Tone.BAD, "--- actual" + (field.actual() == null ? " (no such file)" : "")));
    lines.add(Line.of(Tone.GOOD, "+++ desired"));
    for (TextDiff.Row row : TextDiff.of(field, Shown::text)) {
      lines.add(
          switch (row.change()) {
            case SAME -> Line.of(Tone.QUIET, numbered(row, ' '));
            case REMOVED -> Line.of(Tone.BAD, numbered(row, '-'));
            case ADDED -> Line.of(Tone.GOOD, numbered(row, '+'));
            case GAP -> Line.of(Tone.QUIET, "       (" + row.text() + ")");
          });
    }
    return lines;
  }

  private static String numbered(TextDiff.Row row, char sign) {
    return "%4d %c %s".formatted(row.number(), sign, row.text());
  }
}
