package dev.driftline.feature.export;

import dev.driftline.feature.history.Entry;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The history as RFC 4180 CSV, a row for each entry, that no spreadsheet takes for formulas. */
public final class HistoryCsv {
  private static final String HEADER =
      "id,started_at,ended_at,stack,host,kind,returns_to,services,who,commit,outcome,message,operations,images,restorable,undoes";

  /**
   * Some spreadsheets split at semicolons whatever the quotes say, so a cell may start there too.
   */
  private static final Pattern FORMULA =
      Pattern.compile("(^|;)(?=[\\h\"]*+[=+\\-@\uff1d\uff0b\uff0d\uff20])");

  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private HistoryCsv() {}

  public static String of(List<Entry> entries) {
    return entries.stream().map(HistoryCsv::row).collect(Collectors.joining("", HEADER + "\n", ""));
  }

  private static String row(Entry entry) {
    Entry.Start start = entry.start();
    return Stream.of(
            String.valueOf(entry.id()),
            start.at().toString(),
            Objects.toString(entry.endedAt(), ""),
            start.stack().name(),
            start.stack().host(),
            start.purpose().word(),
            Objects.toString(entry.returnsTo(), ""),
            String.join(" ", start.services()),
            start.who(),
            Objects.toString(start.commit(), ""),
            entry.outcome().word(),
            entry.message(),
            entry.operations().stream()
                .map(line -> line.action() + " " + line.target() + ": " + line.state())
                .collect(Collectors.joining(" | ")),
            entry.images().stream()
                .map(image -> image.service() + ": " + image.exact())
                .collect(Collectors.joining(" | ")),
            String.valueOf(entry.restorable()),
            Objects.toString(entry.undoes(), ""))
        .map(HistoryCsv::cell)
        .collect(Collectors.joining(",", "", "\n"));
  }

  static String cell(String text) {
    String safe = FORMULA.matcher(CONTROL.matcher(text).replaceAll(" ")).replaceAll("$1'");
    return safe.contains(",") || safe.contains("\"") || safe.contains(";")
        ? '"' + safe.replace("\"", "\"\"") + '"'
        : safe;
  }
}
