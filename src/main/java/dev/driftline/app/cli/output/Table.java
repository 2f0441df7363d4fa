package dev.driftline.app.cli.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rows of cells, printed in aligned columns. */
public final class Table {
  private static final int GAP = 2;

  private final List<List<Line>> rows = new ArrayList<>();

  public Table heading(String... titles) {
    rows.add(Arrays.stream(titles).map(title -> Line.of(Tone.QUIET, title)).toList());
    return this;
  }

  /** A row's last cell widens no column, so it can be a long sentence. */
  public void row(Line... cells) {
    rows.add(List.of(cells));
  }

  public List<Line> lines(int indent) {
    Map<Integer, Integer> widths = new HashMap<>();
    for (List<Line> row : rows) {
      for (int column = 0; column < row.size() - 1; column++) {
        widths.merge(column, row.get(column).width(), Math::max);
      }
    }
    return rows.stream().map(row -> aligned(row, widths).indented(indent)).toList();
  }

  private static Line aligned(List<Line> row, Map<Integer, Integer> widths) {
    Line line = Line.EMPTY;
    int start = 0;
    for (int column = 0; column < row.size(); column++) {
      line = line.plus(row.get(column).indented(start - line.width()));
      start += widths.getOrDefault(column, 0) + GAP;
    }
    return line;
  }
}
