package dev.driftline.app.cli.updates;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.StackArgument;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.Escapes;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.ShellText;
import dev.driftline.desired.git.BranchCommit;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.updates.Target;
import dev.driftline.fleet.updates.Upgrade;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code driftline upgrade}. */
@Command(
    name = "upgrade",
    description = {
      "Show what another image changes, and write its tag where the present one comes from.",
      "Nothing is pulled or deployed: sync afterwards. For a git source, it makes a patch or a commit."
    },
    footer = {
      "%nExamples:",
      "  driftline upgrade wiki --service db --to 18.0 --dry-run",
      "  driftline upgrade wiki --service app --to 2.5 --branch wiki-2.5 --push",
      "%nExits 0 once it is written or with --dry-run, 1 if you said no, and 2 if the tag cannot be written or --yes is needed."
    })
public final class UpgradeCommand extends Subcommand {
  @Mixin private final StackArgument stack = new StackArgument();
  @Mixin private final FormatOption format = new FormatOption();

  @Option(
      names = "--service",
      paramLabel = "SERVICE",
      required = true,
      description = "The service to upgrade.")
  private String service = "";

  @Option(
      names = "--to",
      paramLabel = "TAG",
      required = true,
      description = "The new tag. The present one renews a digest pin.")
  private String tag = "";

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "Only this host. Repeatable. Default: all of the stack's.")
  private List<String> hosts = new ArrayList<>();

  @Option(
      names = "--patch",
      paramLabel = "FILE",
      description = "For a git source: write a patch to this new file.")
  private @Nullable String patchFile;

  @Option(
      names = "--branch",
      paramLabel = "NAME",
      description = "For a git source: make a commit for this branch.")
  private @Nullable String branch;

  @Option(names = "--push", description = "Also push that branch.")
  private boolean push;

  @Option(names = "--dry-run", description = "Only show the preview and the edit.")
  private boolean dryRun;

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask before writing.")
  private boolean yes;

  @Override
  public Integer call() {
    if ((push && branch == null) || (patchFile != null && branch != null)) {
      throw new DriftlineException(
          "Give --patch or --branch, not both. --push goes with --branch.");
    }
    try (Fleet fleet = invocation().toChange()) {
      Workspace workspace =
          fleet.discover(
              new Scope(Set.of(stack.name()), Set.of(), Set.of()),
              (host, why) -> terminal().tell(Escapes.line("host " + host + ": " + why)));
      List<Target> targets =
          stack.in(workspace, hosts).stream()
              .map(config -> new Target(config.id(), service, tag))
              .toList();
      Upgrade upgrade = fleet.draftUpgrade(targets, invocation().offline());
      if (!format.json()) {
        terminal().print(UpgradeOutput.lines(upgrade));
      }
      upgrade.cautions().forEach(terminal()::tell);
      boolean settled = upgrade.inPlace() == null && upgrade.inGit().isEmpty();
      if (settled) {
        terminal()
            .tell("The files already name this tag. To take a rebuilt one, sync with --pull.");
      }
      boolean written = !settled && !dryRun && confirmed(upgrade);
      String commit = written ? write(upgrade) : null;
      if (format.json()) {
        terminal().json(UpgradeOutput.json(upgrade).put("written", written).put("commit", commit));
      }
      return written || settled || dryRun ? ExitCode.OK : ExitCode.DRIFT;
    }
  }

  private boolean confirmed(Upgrade upgrade) {
    if (upgrade.inGit().size() > 1) {
      throw new DriftlineException(
          "This stack's hosts read different git sources. Choose those of one with --host.");
    }
    if (upgrade.inGit().isEmpty() != (patchFile == null && branch == null)) {
      throw new DriftlineException(
          upgrade.inGit().isEmpty()
              ? "--patch and --branch are for a file in a git source. This one can be written: leave them out."
              : "The tag is in a git source. Add --patch FILE for a patch, or --branch NAME for a commit.");
    }
    // A patch or an unpushed commit changes nothing that a sync reads.
    if (yes || (upgrade.inPlace() == null && !push)) {
      return true;
    }
    if (!terminal().interactive()) {
      throw new DriftlineException("Nothing was written. Add --yes to write this edit.");
    }
    return terminal().confirm(push ? "Commit and push this edit?" : "Write this edit?");
  }

  /** Returns the commit's ID, if there is one. */
  private @Nullable String write(Upgrade upgrade) {
    String id = null;
    if (patchFile != null) {
      SourceEdit patch = upgrade.inGit().getFirst().edit();
      patch.savePatch(invocation().path(patchFile));
      terminal()
          .tell(
              "Wrote %s. Use '%s' on it at the top of a checkout, then commit, push and sync."
                  .formatted(patchFile, patch.patchCommand()));
    } else if (branch != null) {
      BranchCommit commit = upgrade.inGit().getFirst().commit(branch);
      if (push) {
        commit.push();
      }
      terminal()
          .tell(
              push
                  ? "Pushed " + branch + ". Sync once the source's own ref has it."
                  : "Committed, and not pushed. In a checkout, get the branch with: "
                      + commit.fetchCommand());
      id = commit.id();
    }
    SourceEdit edit = upgrade.inPlace();
    if (edit != null) {
      edit.write();
      terminal()
          .tell(
              "Wrote %s. Nothing is deployed until you run: driftline sync %s"
                  .formatted(edit.origin().file(), ShellText.operand(stack.name())));
    }
    return id;
  }
}
