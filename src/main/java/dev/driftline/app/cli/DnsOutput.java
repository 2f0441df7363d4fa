package dev.driftline.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.app.cli.options.SurveyOutput;
import dev.driftline.app.cli.output.Badges;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.Line;
import dev.driftline.app.cli.output.ReportJson;
import dev.driftline.app.cli.output.Table;
import dev.driftline.app.cli.output.Tone;
import dev.driftline.base.Json;
import dev.driftline.drift.survey.DnsReport;
import dev.driftline.drift.survey.NameRow;
import dev.driftline.drift.survey.NetworkNames;
import dev.driftline.drift.survey.ProbeResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names and probes, as text and as JSON.
 *
 * @param machine from which nearest names are seen; by default, a cluster's first
 */
record DnsOutput(Badges badges, @Nullable String machine) {
  List<Line> lines(DnsReport report, @Nullable String asked) {
    List<Line> lines = new ArrayList<>();
    for (NetworkNames network : report.networks()) {
      lines.add(
          Line.of(Tone.STRONG, network.name() + " on " + String.join(", ", network.hosts()))
              .plus(Tone.QUIET, "  " + about(network)));
      Table table = new Table().heading("NAME", "TYPE", "STATE", "PROMISED TO", "HELD BY");
      for (NameRow row : network.names()) {
        List<Line> holders =
            holders(network, row).stream().map(holder -> holder(network, holder)).toList();
        table.row(
            Line.of(row.name()),
            Line.of(Tone.QUIET, row.type().label()),
            state(row.state()),
            SurveyOutput.listed(row.promisedTo()),
            holders.isEmpty() ? Line.of(Tone.QUIET, "nothing") : holders.getFirst());
        holders.stream()
            .skip(1)
            .forEach(holder -> table.row(Line.EMPTY, Line.EMPTY, Line.EMPTY, Line.EMPTY, holder));
      }
      lines.addAll(table.lines(2));
      Optional.ofNullable(network.note())
          .ifPresent(note -> lines.add(Line.of(Tone.CAUTION, note).indented(2)));
      lines.add(Line.EMPTY);
    }
    if (report.networks().isEmpty()) {
      lines.add(
          Line.of(
              asked == null
                  ? "No network has any names."
                  : "Nothing answers to " + asked + ", and no file promises it."));
    }
    lines.addAll(SurveyOutput.lines(badges, report.hosts(), report.findings()));
    return lines;
  }

  List<Line> lines(NetworkNames.Client from, List<ProbeResult> results) {
    Table table = new Table().heading("NAME", "RESULT", "EXPECTED", "ANSWER");
    for (ProbeResult result : results) {
      String word = result.outcome().label();
      Line outcome =
          switch (result.outcome()) {
            case MATCHES -> badges.good(word);
            case DIFFERS, UNRESOLVED -> badges.bad(word);
            case OUTSIDE, UNKNOWN -> Line.of(Tone.QUIET, "? " + word);
          };
      table.row(
          Line.of(result.name()),
          outcome,
          SurveyOutput.listed(result.expected()),
          SurveyOutput.listed(result.answer()),
          Line.of(Tone.QUIET, Objects.toString(result.note(), "")));
    }
    return Stream.concat(
            Stream.of(Line.of(Tone.STRONG, "From " + from)),
            (results.isEmpty()
                    ? List.of(Line.of("  It is on no network that has names."))
                    : table.lines(2))
                .stream())
        .toList();
  }

  ObjectNode json(DnsReport report) {
    return SurveyOutput.json(report.hosts(), report.findings())
        .set(
            "networks",
            ReportJson.array(
                report.networks(),
                network ->
                    Json.object()
                        .put("name", network.name())
                        .put("driver", network.driver())
                        .put("note", network.note())
                        .<ObjectNode>set("hosts", Json.array(network.hosts()))
                        .set(
                            "names",
                            ReportJson.array(network.names(), row -> json(network, row)))));
  }

  ObjectNode json(NetworkNames.Client from, List<ProbeResult> results) {
    return FormatOption.document()
        .put("host", from.host())
        .put("container", from.container())
        .set(
            "probes",
            ReportJson.array(
                results,
                result ->
                    Json.object()
                        .put("name", result.name())
                        .put("outcome", result.outcome().word())
                        .put("note", result.note())
                        .<ObjectNode>set("expected", Json.array(result.expected()))
                        .set("answer", Json.array(result.answer()))));
  }

  private ObjectNode json(NetworkNames network, NameRow row) {
    return Json.object()
        .put("name", row.name())
        .put("qualified", row.qualified())
        .put("type", row.type().word())
        .put("state", row.state().word())
        .<ObjectNode>set("promised_to", Json.array(row.promisedTo()))
        .set(
            "holders",
            ReportJson.array(
                holders(network, row),
                holder ->
                    Json.object()
                        .put("name", holder.name())
                        .put("owner", holder.owner())
                        .put("host", holder.host().isEmpty() ? null : holder.host())
                        .set("addresses", Json.array(holder.addresses()))));
  }

  private List<NameRow.Holder> holders(NetworkNames network, NameRow row) {
    return row.seenFrom(viewer(network));
  }

  private String viewer(NetworkNames network) {
    return machine != null && network.hosts().contains(machine)
        ? machine
        : network.hosts().getFirst();
  }

  private String about(NetworkNames network) {
    return network.driver().equals(NetworkNames.UNCLOUD)
        ? "Uncloud, as seen from " + viewer(network)
        : (network.driver().isEmpty() ? "" : network.driver() + "; ")
            + "each name also as NAME."
            + network.name();
  }

  private static Line holder(NetworkNames network, NameRow.Holder holder) {
    boolean elsewhere = !holder.host().isEmpty() && !network.hosts().equals(List.of(holder.host()));
    return Line.of(String.join(" ", holder.addresses()) + "  " + holder.name())
        .plus(Tone.QUIET, elsewhere ? " on " + holder.host() : "");
  }

  private Line state(NameRow.State state) {
    return switch (state) {
      case ANSWERED -> badges.good(state.label());
      case UNANSWERED -> badges.bad(state.label());
      case CONTESTED -> Line.of(Tone.CAUTION, "! " + state.label());
      case IDLE -> Line.of(Tone.QUIET, "- " + state.label());
      case UNKNOWN -> Line.of(Tone.QUIET, "? " + state.label());
    };
  }
}
