package dev.driftline.fleet.scan;

import dev.driftline.actual.state.HostFile;
import dev.driftline.base.Ages;
import dev.driftline.base.Commit;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Origin;
import dev.driftline.base.ShellText;
import dev.driftline.desired.git.Checkout;
import dev.driftline.desired.git.GitSource;
import dev.driftline.desired.source.HostTree;
import dev.driftline.desired.stack.Contributors;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.check.VariableCheck;
import dev.driftline.drift.report.FieldHistory;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.report.RenderedFile;
import dev.driftline.drift.report.Revision;
import dev.driftline.drift.report.SourceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.secrets.ModelMasking;
import dev.driftline.drift.secrets.Secrets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a stack's source adds to the verdict of any mode.
 *
 * @param assessor null when the host could not be read
 */
public record SourceFindings(StackRead read, @Nullable HostAssessor assessor) {
  public StackFiles files() {
    return read.files();
  }

  /** {@code secrets} must have been taught. The result is not masked yet. */
  StackReport amend(StackReport judged, Secrets secrets) {
    StackConfig config = read.config();
    Optional<Checkout> checkout = read.files().git();
    List<FieldHistory> changes = List.of();
    StackReport report = judged;
    if (assessor != null && checkout.isPresent() && read.written().isPresent()) {
      DriftHistory history =
          new DriftHistory(read, checkout.get(), assessor.applied(config), assessor::judge);
      if (assessor.host() instanceof Host.Live) {
        history.noteMatches(judged);
      }
      changes = history.of(judged, secrets);
      report = ReportEdits.explained(judged, changes);
    }
    List<Finding> findings = new ArrayList<>(report.findings());
    List<Finding> blank =
        judged.sync() == SyncState.UNKNOWN || judged.sync() == SyncState.IN_SYNC
            ? List.of()
            : read.written()
                .map(project ->
                    VariableCheck.blankSecrets(
                        project,
                        judged.findings(),
                        use -> secrets.isForCredential(use, project.model())))
                .orElse(List.of());
    if (!blank.isEmpty()) {
      findings.removeIf(finding ->
          finding.message().endsWith("counts as empty.")
              && blank.stream().anyMatch(each -> Objects.equals(each.origin(), finding.origin())));
      findings.addAll(0, blank);
      report = ReportEdits.unknown(report);
    }
    List<Finding> doubts =
        assessor == null ? List.of() : new ShellVariables(read, assessor).doubts(judged);
    if (!doubts.isEmpty()) {
      findings.removeIf(VariableCheck::isFallback);
      findings.addAll(0, doubts);
      report = ReportEdits.unknown(report);
    }
    for (Checkout fetched : read.checkouts()) {
      findings.addAll(0, failedFetch(fetched).stream().toList());
      findings.addAll(remarks(fetched));
      report = fetched.fetch().failure() == null ? report : ReportEdits.unknown(report);
    }
    for (Map.Entry<String, HostFile> file : read.hostEnv().entrySet()) {
      if (file.getValue().bytes() != null) {
        findings.add(
            remark(Level.NOTE, file.getKey() + " is read from the host, as the source lacks it."));
      } else if (file.getValue().type() == HostFile.Type.UNKNOWN
          && judged.sync() != SyncState.IN_SYNC
          && (read.parsed() == null || read.parsed().wantsVariables())) {
        findings.add(
            read.written().isPresent() ? 0 : findings.size(),
            remark(
                Level.WARNING,
                "the source lacks an env file, and "
                    + file.getKey()
                    + " on the host could not be read: "
                    + file.getValue().detail()
                    + ". Put the file into the stack's overlay."));
        report = ReportEdits.unknown(report);
      }
    }
    read.shadows()
        .warnings()
        .forEach(warning ->
            findings.add(
                Finding.warning(Kind.SOURCE, warning.message())
                    .forService(warning.service())
                    .at(warning.origin())));
    findings.addAll(unusedOverlayFiles());
    if (assessor != null && judged.sync() == SyncState.DRIFTED) {
      RolledBack.finding(read, assessor).ifPresent(findings::addFirst);
    }
    Optional<Path> missing = new EnvFiles(read).missing(judged);
    missing.ifPresent(file ->
        findings.add(
            remark(
                Level.NOTE,
                "git lacks %s. It can be written into the stack's overlay from the live values, in the window or with \"driftline write-env %s %s\"."
                    .formatted(
                        config.folder().relativize(file),
                        config.id().name(),
                        ShellText.option("--host", config.id().host())))));
    if (assessor != null && read.files().isOnHost() && report.sync() == SyncState.UNKNOWN) {
      missing =
          new EnvFiles(read)
              .lackingVariables(judged, new ShellVariables(read, assessor).suspects(judged));
      missing.ifPresent(file ->
          findings.add(
              remark(
                  Level.NOTE,
                  "the live values can be recorded in %s on the host, in the window or with \"driftline write-env %s %s\"."
                      .formatted(
                          HostTree.spelled(file),
                          config.id().name(),
                          ShellText.option("--host", config.id().host())))));
    }
    SourceReport details =
        new SourceReport(
            config.source().location(),
            checkout.map(SourceFindings::revision).orElse(null),
            read.files().commands().awaiting(),
            changes,
            read.written()
                .map(project ->
                    new RenderedFile(
                        project.model(),
                        new ModelMasking(secrets)::model,
                        new Contributors(project, read.files().output(), config.folder())
                            .byService()))
                .orElse(null),
            missing.map(file -> config.folder().relativize(file).toString()).orElse(null));
    return new StackReport(
        report.id(),
        config.source().location().describe(config.folder()),
        report.sync(),
        report.health(),
        findings,
        report.services(),
        report.resources(),
        details);
  }

  /** {@code report} is the stack's own, which names the file. */
  public EnvDraft draftEnvFile(StackReport report) {
    String name = report.details().missingEnvFile();
    if (name == null || assessor == null) {
      throw new DriftlineException(
          report.sync() == SyncState.UNKNOWN
              ? report.findings().getFirst().message()
              : report.id() + " lacks no env file that its live values could fill.");
    }
    Path file = read.config().folder().resolve(name).normalize();
    if (!read.files().isOnHost()) {
      return new EnvRecovery(read, assessor, file).draft();
    }
    StackReport judged = read.failure() == null ? judgedOr(report) : report;
    return new EnvRecovery(read, assessor, file)
        .completion(new ShellVariables(read, assessor).suspects(judged));
  }

  private StackReport judgedOr(StackReport unknown) {
    try {
      return Objects.requireNonNull(assessor).assess(read).report();
    } catch (DriftlineException e) {
      return unknown; // as when a blank variable leaves no valid image
    }
  }

  /** Teaches what only the source knows, which is all there is of a stack that does not load. */
  public void teach(Secrets secrets) {
    read.config().environment().forEach(secrets::learn);
    read.written().ifPresent(secrets::learn);
    read.secrets().forEach(secrets::learn);
    read.files().files().decrypted().values().forEach(secrets::learnDecrypted);
    read.files().files().fromOverlay().forEach(secrets::learnOverlayFile);
  }

  /** Why nothing may be pruned. */
  Optional<String> pruningBar() {
    if (read.checkouts().stream().anyMatch(checkout -> checkout.fetch().offline())) {
      return Optional.of("Nothing is pruned while offline, as a later commit may declare it.");
    }
    return read.shadows().complete()
        ? Optional.empty()
        : Optional.of("Nothing is pruned, as a hidden file that cannot be read may declare it.");
  }

  private static Revision revision(Checkout checkout) {
    GitSource git = checkout.source();
    Checkout.Fetch fetch = checkout.fetch();
    Revision.State state =
        fetch.failure() != null
            ? Revision.State.STALE
            : (fetch.offline() ? Revision.State.OFFLINE : Revision.State.FETCHED);
    return new Revision(
        git.name(),
        git.remote().address(),
        git.ref(),
        checkout.commit(),
        state,
        fetch.at(),
        git.preview());
  }

  private Optional<Finding> failedFetch(Checkout checkout) {
    return Optional.ofNullable(checkout.fetch().failure())
        .map(failure ->
            remark(
                Level.WARNING,
                "%s The last good commit is %s%s. Nothing is synced or pruned until a fetch succeeds."
                    .formatted(failure, checkout.commit().describe(), fetched(checkout))));
  }

  private List<Finding> remarks(Checkout checkout) {
    List<Finding> remarks = new ArrayList<>();
    String ref = checkout.source().ref();
    if (checkout.source().preview()) {
      remarks.add(remark(Level.NOTE, "this is a preview of " + ref + ", which cannot be synced."));
    }
    if (checkout.fetch().offline()) {
      remarks.add(
          remark(
              Level.NOTE,
              "offline, so this is "
                  + ref
                  + " at "
                  + checkout.commit().shortId()
                  + fetched(checkout)
                  + "."));
    }
    checkout.warnings().forEach(warning -> remarks.add(remark(Level.WARNING, warning)));
    String forcedFrom = checkout.fetch().forcedFrom();
    if (forcedFrom != null) {
      remarks.add(
          remark(
              Level.NOTE,
              ref
                  + " was force-pushed: "
                  + Commit.abbreviate(forcedFrom)
                  + " is no longer in its history."));
    }
    return remarks;
  }

  private List<Finding> unusedOverlayFiles() {
    return new EnvFiles(read)
        .unusedInOverlay().stream()
            .map(file ->
                remark(
                    Level.WARNING,
                    file
                        + " is not used, because the source has its own. An overlay supplies only what the source lacks."))
            .toList();
  }

  private static String fetched(Checkout checkout) {
    Instant at = checkout.fetch().at();
    return at == null ? "" : ", fetched " + Ages.since(at);
  }

  private Finding remark(Level level, String text) {
    Origin origin = read.config().origin();
    String message = origin + ": " + text;
    return (level == Level.NOTE
            ? Finding.note(Kind.SOURCE, message)
            : Finding.warning(Kind.SOURCE, message))
        .at(origin);
  }
}
