package dev.driftline.app.cli.updates;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.Line;
import dev.driftline.app.cli.output.ReportJson;
import dev.driftline.app.cli.output.Table;
import dev.driftline.app.cli.output.Tone;
import dev.driftline.base.Json;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.feature.updates.Preview;
import dev.driftline.fleet.updates.Upgrade;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** An upgrade's previews and edits, as text and as JSON. */
final class UpgradeOutput {
  private UpgradeOutput() {}

  static List<Line> lines(Upgrade upgrade) {
    List<Line> lines = new ArrayList<>();
    for (List<Upgrade.Item> alike : upgrade.alike()) {
      Upgrade.Item item = alike.getFirst();
      lines.add(
          Line.of(Tone.STRONG, Upgrade.title(alike) + ": ").plus(item.from() + " -> " + item.to()));
      Preview preview = item.preview();
      if (preview != null) {
        lines.addAll(lines(preview));
      }
      lines.add(Line.EMPTY);
    }
    edits(upgrade)
        .forEach(edit -> {
          lines.add(Line.of(Tone.STRONG, edit.origin().toString()));
          edit.preview()
              .forEach(line ->
                  lines.add(
                      Line.of(
                          line.startsWith("+")
                              ? Tone.GOOD
                              : (line.startsWith("-") ? Tone.BAD : Tone.STRONG),
                          line)));
        });
    return lines;
  }

  static ObjectNode json(Upgrade upgrade) {
    ObjectNode json = FormatOption.document();
    json.set("upgrades", ReportJson.array(upgrade.items(), UpgradeOutput::json));
    json.set(
        "edits",
        ReportJson.array(
            edits(upgrade).toList(),
            edit ->
                Json.object()
                    .put("file", edit.origin().file().toString())
                    .put("line", edit.origin().line())
                    .put("patch", edit.patch().orElse(null))
                    .set("preview", Json.array(edit.preview()))));
    return json.set("cautions", Json.array(upgrade.cautions()));
  }

  private static List<Line> lines(Preview preview) {
    Table table = new Table();
    for (Preview.Change change : preview.changes()) {
      table.row(
          Line.of(change.risk() == null ? Tone.PLAIN : Tone.BAD, change.setting()),
          Line.of(change.text("->")));
      if (change.risk() != null) {
        table.row(Line.EMPTY, Line.of(Tone.BAD, "May break: " + change.risk()));
      }
    }
    List<Line> lines = new ArrayList<>(table.lines(2));
    lines.add(Line.of(preview.summary()).indented(2));
    if (preview.releaseNotes() != null) {
      lines.add(Line.of("Release notes: " + preview.releaseNotes()).indented(2));
    }
    return lines;
  }

  private static ObjectNode json(Upgrade.Item item) {
    ObjectNode json =
        Json.object()
            .put("stack", item.stack().name())
            .put("host", item.stack().host())
            .put("service", item.service())
            .put("from", item.from())
            .put("to", item.to());
    Preview preview = item.preview();
    if (preview == null) {
      return json.putNull("preview");
    }
    json.putObject("preview")
        .put("download", preview.download())
        .put("built_at", Objects.toString(preview.built(), null))
        .put("release_notes", Objects.toString(preview.releaseNotes(), null))
        .set(
            "changes",
            ReportJson.array(
                preview.changes(),
                change ->
                    Json.object()
                        .put("setting", change.setting())
                        .put("before", change.before())
                        .put("after", change.after())
                        .put("risk", change.risk())));
    return json;
  }

  private static Stream<SourceEdit> edits(Upgrade upgrade) {
    return Stream.concat(
        Stream.ofNullable(upgrade.inPlace()), upgrade.inGit().stream().map(Upgrade.GitEdit::edit));
  }
}
