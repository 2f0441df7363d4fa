package dev.driftline.app.cli.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Ages;
import dev.driftline.base.Amounts;
import dev.driftline.desired.trust.Approvals;
import dev.driftline.desired.trust.SourceCommand;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Commands and their approvals, as text or JSON. One that waits is shown exactly, without a mask.
 */
public record ApprovalText(Terminal terminal, boolean json) {
  /** For a question, so on standard error. */
  public void show(SourceCommand command) {
    terminal.tell(
        lines(command, "", command.line().reveal()).stream()
            .map(line -> line.text(false))
            .collect(Collectors.joining("\n")));
  }

  public void list(List<SourceCommand> waiting, List<Approvals.Approval> approved) {
    if (json) {
      ObjectNode document = FormatOption.document();
      document.set(
          "awaiting",
          ReportJson.array(
              waiting,
              command -> SourceJson.command(command).put("command", command.line().reveal())));
      document.set(
          "approved",
          ReportJson.array(
              approved,
              each -> SourceJson.command(each.command()).put("approved_at", each.at().toString())));
      terminal.json(document);
      return;
    }
    waiting.forEach(
        command -> terminal.print(lines(command, "awaits approval", command.line().reveal())));
    approved.forEach(each ->
        terminal.print(
            lines(
                each.command(),
                "approved " + Ages.since(each.at()),
                each.command().line().text())));
    terminal.print(
        Line.of(
            Tone.STRONG, waiting.size() + " awaiting approval, " + approved.size() + " approved."));
  }

  public void changed(
      String verb,
      List<SourceCommand> commands,
      List<SourceCommand> waiting,
      List<Approvals.Approval> approved) {
    if (json) {
      list(waiting, approved);
      return;
    }
    commands.forEach(command -> terminal.print(lines(command, "", command.line().text())));
    terminal.print(
        Line.of(
            Tone.STRONG,
            commands.isEmpty() && waiting.isEmpty()
                ? "No command awaits approval."
                : verb + " " + Amounts.count(commands.size(), "command") + "."));
  }

  private static List<Line> lines(SourceCommand command, String state, String line) {
    Line heading =
        Line.of(Tone.STRONG, command.shortId())
            .plus("  " + command.purpose().word() + " in " + command.source() + "  ")
            .plus(Tone.QUIET, state);
    return Stream.concat(
            Stream.of(heading),
            Stream.of(line.split("\n", -1)).map(part -> Line.of(Tone.ACCENT, part).indented(4)))
        .toList();
  }
}
