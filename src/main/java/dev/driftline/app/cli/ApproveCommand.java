package dev.driftline.app.cli;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.ScopeOptions;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.ApprovalText;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.trust.Approvals;
import dev.driftline.desired.trust.SourceCommand;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Report;
import dev.driftline.fleet.Fleet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code driftline approve}. */
@Command(
    name = "approve",
    description = {
      "Read the commands that stacks want to run on this computer, and let them.",
      "An approval covers one exact command in one source. It does not cover what the command"
          + " reads, so whoever can change the source's scripts can run them as you."
    },
    footer = {
      "%nExamples:",
      "  driftline approve shop",
      "  driftline approve --list",
      "  driftline approve --id 3fa85f6457b2",
      "  driftline approve --revoke 3fa85f6457b2",
      "%nExit codes:%n"
          + "  0  Done, or there was nothing to approve%n"
          + "  1  You said no%n"
          + "  2  A host could not be read, the input is wrong, or --yes is needed"
    })
final class ApproveCommand extends Subcommand {

  @Mixin private final FormatOption format = new FormatOption();

  @Parameters(paramLabel = "STACK", description = "Default: all stacks.")
  private List<String> stacks = new ArrayList<>();

  @Option(names = "--list", description = "Only list the commands that wait, and those approved.")
  private boolean list;

  @Option(
      names = "--id",
      paramLabel = "ID",
      description = "Approve just this command, without asking. Repeatable.")
  private List<String> chosen = new ArrayList<>();

  @Option(names = "--revoke", paramLabel = "ID", description = "Take an approval back. Repeatable.")
  private List<String> revoked = new ArrayList<>();

  @Option(
      names = {"-y", "--yes"},
      description = "Approve all that wait, without asking.")
  private boolean yes;

  @Override
  public Integer call() {
    if (Stream.of(list, !chosen.isEmpty(), !revoked.isEmpty(), yes).filter(given -> given).count()
        > 1) {
      throw new DriftlineException("Give only one of --list, --id, --revoke and --yes.");
    }
    Approvals approvals = new Approvals(invocation().computer());
    ApprovalText text = new ApprovalText(terminal(), format.json());
    if (!revoked.isEmpty()) {
      List<SourceCommand> commands = pick(revoked, approved(approvals), "approved");
      commands.forEach(approvals::revoke);
      text.changed("Revoked", commands, List.of(), approvals.all());
      return ExitCode.OK;
    }
    Report report = read();
    List<SourceCommand> waiting =
        report.stacks().stream()
            .flatMap(stack -> stack.details().awaiting().stream())
            .distinct()
            .toList();
    int code = ExitCode.OK;
    for (HostReport host : report.hosts()) {
      if (!host.reachable()) {
        terminal()
            .tell(
                "Host "
                    + host.name()
                    + " could not be read, so the commands of its stacks are left out.");
        code = ExitCode.UNKNOWN;
      }
    }
    if (list) {
      text.list(waiting, approvals.all());
      return code;
    }
    List<SourceCommand> agreed =
        chosen.isEmpty() ? agree(waiting, text) : pick(chosen, waiting, "waiting");
    agreed.forEach(approvals::approve);
    List<SourceCommand> left =
        waiting.stream().filter(command -> !agreed.contains(command)).toList();
    text.changed("Approved", agreed, left, approvals.all());
    return code == ExitCode.OK && chosen.isEmpty() && !left.isEmpty() ? ExitCode.DRIFT : code;
  }

  private Report read() {
    invocation().allowCommands = false; // or nothing would seem to wait
    try (Fleet fleet = invocation().live(invocation().workspace())) {
      return fleet.read(new ScopeOptions().of(stacks));
    }
  }

  private List<SourceCommand> agree(List<SourceCommand> waiting, ApprovalText text) {
    if (yes || waiting.isEmpty()) {
      return waiting;
    }
    if (!terminal().interactive()) {
      waiting.forEach(text::show);
      throw new DriftlineException(
          "Nothing was approved. Without a terminal, name each command with --id, or give --yes.");
    }
    List<SourceCommand> agreed = new ArrayList<>();
    for (SourceCommand command : waiting) {
      text.show(command);
      if (terminal().confirm("Let this run on this computer, as you?")) {
        agreed.add(command);
      }
    }
    return agreed;
  }

  private static List<SourceCommand> approved(Approvals approvals) {
    return approvals.all().stream().map(Approvals.Approval::command).toList();
  }

  private static List<SourceCommand> pick(
      List<String> ids, List<SourceCommand> among, String state) {
    return ids.stream()
        .map(id -> {
          List<SourceCommand> found =
              among.stream()
                  .filter(command -> command.shortId().equals(id) || command.id().equals(id))
                  .toList();
          if (found.size() != 1) {
            throw new DriftlineException(
                "\""
                    + id
                    + "\" is not the ID of one "
                    + state
                    + " command. See 'driftline approve --list'.");
          }
          return found.getFirst();
        })
        .toList();
  }
}
