package dev.driftline.app.cli.output;

import dev.driftline.base.Commit;
import dev.driftline.feature.history.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Entries of the history, as a table or one in full. */
public record HistoryText(Badges badges) {
  public List<Line> list(List<Entry> entries) {
    if (entries.isEmpty()) {
      return List.of(Line.of("No sync has been recorded."));
    }
    Table table =
        new Table()
            .heading(
                "ID", "WHEN", "STACK", "HOST", "WHAT", "OUTCOME", "WHO", "COMMIT", "OPERATIONS");
    for (Entry entry : entries) {
      String commit = Objects.toString(entry.start().commit(), "-");
      table.row(
          Line.of(entry.id() + (entry.restorable() ? "*" : "")),
          Line.of(entry.localTime()),
          Line.of(entry.stack().name()),
          Line.of(entry.stack().host()),
          Line.of(entry.title()),
          outcome(entry),
          Line.of(entry.start().who()),
          Line.of(Commit.abbreviate(commit)),
          Line.of(entry.totals()));
    }
    List<Line> lines = new ArrayList<>(table.lines(0));
    if (entries.stream().anyMatch(Entry::restorable)) {
      lines.addAll(
          List.of(
              Line.EMPTY,
              Line.of(Tone.QUIET, "* 'driftline rollback STACK --to ID' can return to it.")));
    }
    if (entries.stream().anyMatch(entry -> entry.before() != null)) {
      lines.add(
          Line.of(
              Tone.QUIET,
              "'driftline rollback STACK --undo ID' returns to what ran just before an entry."));
    }
    return lines;
  }

  public List<Line> entry(Entry entry) {
    Table facts = new Table();
    BiConsumer<String, String> fact =
        (name, value) -> facts.row(Line.of(Tone.QUIET, name), Line.of(value));
    facts.row(Line.of(Tone.QUIET, "Outcome"), outcome(entry).plus("  " + entry.message()));
    fact.accept("When", entry.localTime());
    fact.accept("Who", entry.start().who());
    fact.accept("Workspace", entry.start().workspace());
    Optional.ofNullable(entry.start().commit()).ifPresent(commit -> fact.accept("Commit", commit));
    Optional.ofNullable(entry.before())
        .ifPresent(before ->
            before
                .images()
                .forEach(
                    image -> fact.accept("Image before", image.service() + ": " + image.exact())));
    entry.images().forEach(image -> fact.accept("Image", image.service() + ": " + image.exact()));
    Table operations = new Table();
    for (Entry.Line line : entry.operations()) {
      operations.row(
          Line.of(line.state()),
          Line.of(line.action()),
          Line.of(line.target()),
          Line.of(Tone.QUIET, line.reason()));
    }
    List<Line> lines = new ArrayList<>();
    lines.add(
        Line.of(
            Tone.STRONG, "Entry %d: %s, %s".formatted(entry.id(), entry.stack(), entry.title())));
    lines.addAll(facts.lines(2));
    lines.add(Line.EMPTY);
    lines.addAll(operations.lines(2));
    return lines;
  }

  private Line outcome(Entry entry) {
    String word = entry.outcome().label();
    return entry.outcome() == Entry.Outcome.SUCCEEDED ? badges.good(word) : badges.bad(word);
  }
}
