package dev.driftline.fleet.scan;

import dev.driftline.actual.state.LiveHost;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.secrets.ReportMasking;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.mode.Modes;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.DeployedImage;
import dev.driftline.mode.api.ImageUse;
import dev.driftline.mode.api.Mode;
import dev.driftline.mode.api.UnknownAssessment;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one read of a host found.
 *
 * @param state null when the host could not be read
 * @param unmanaged what no stack declares; masked
 */
public record HostScan(
    HostReport host,
    @Nullable LiveHost state,
    List<Verdict> verdicts,
    List<StackReport> unmanaged) {

  /** A judgement, with its secrets and its masked report. */
  public record Verdict(
      Assessment assessment,
      SourceFindings source,
      Secrets secrets,
      StackReport report,
      CrossChecks crossChecks) {
    static Verdict of(Assessment assessment, SourceFindings source, SecretNames names) {
      return of(assessment, source, taught(assessment, source, names));
    }

    static Verdict of(Assessment assessment, SourceFindings source, Secrets secrets) {
      return new Verdict(
          assessment,
          source,
          secrets,
          new ReportMasking(secrets).stack(source.amend(assessment.report(), secrets)),
          CrossChecks.NONE);
    }

    /** What the files and the live objects say is secret. */
    public static Secrets taught(Assessment assessment, SourceFindings source, SecretNames names) {
      Secrets secrets = new Secrets(names);
      assessment.teach(secrets);
      new EnvFiles(source.read()).teach(secrets);
      source.teach(secrets);
      return secrets;
    }

    public Mode mode() {
      return Modes.of(source.read().config());
    }

    /** By service. {@code host} is null if it could not be read. */
    public List<DeployedImage> images(StackReport of, @Nullable LiveHost host) {
      return host == null
          ? List.of()
          : mode()
              .images(of, source.read().config(), host)
              .sorted(Comparator.comparing(DeployedImage::service))
              .toList();
    }

    private Verdict summarised(StackReport same) {
      return new Verdict(
          new UnknownAssessment(same, source.files().config(), List.of(), assessment.imageUses()),
          new SourceFindings(StackRead.nothing(source.files().unopened()), null),
          secrets,
          same,
          CrossChecks.NONE);
    }

    Verdict with(CrossChecks more) {
      return new Verdict(
          assessment,
          source,
          secrets,
          report.plus(new ReportMasking(secrets).findings(more.findings())),
          more);
    }

    /** The mode's plan, as far as the source allows it. Masked. */
    public Plan plan(PlanOptions options) {
      if (report.sync() == SyncState.UNKNOWN) {
        return Plan.none(report, options, List.of());
      }
      Optional<String> bar = source.pruningBar().filter(_ -> options.prune());
      Plan plan =
          crossChecks.addTo(
              assessment.plan(bar.isPresent() ? options.with(Flag.PRUNE, false) : options));
      Stream<String> unbacked =
          Stream.of(
                  "No backup is taken, as Driftline backs up only compose stacks. Back up this stack's data yourself.")
              .filter(_ ->
                  !mode().makesContainers()
                      && !plan.operations().isEmpty()
                      && !options.goal().halts(source.read().config().parked()));
      List<String> cautions =
          Stream.of(
                  Stream.of(
                          "This undoes a rollback, as the files still ask for what was rolled back.")
                      .filter(_ -> report.rolledBack() && options.goal() instanceof Goal.Declared),
                  plan.cautions().stream(),
                  bar.stream(),
                  unbacked)
              .flatMap(each -> each)
              .toList();
      return new ReportMasking(secrets)
          .plan(
              new Plan(
                  report.placed(plan.placements()),
                  plan.options(),
                  plan.basis(),
                  new BeforeSync(source.files()).lead(plan.operations(), secrets),
                  plan.leftAlone(),
                  cautions));
    }
  }

  public Stream<StackReport> reports() {
    return Stream.concat(verdicts.stream().map(Verdict::report), unmanaged.stream());
  }

  public List<ImageUse> imageUses() {
    return verdicts.stream().flatMap(verdict -> verdict.assessment().imageUses().stream()).toList();
  }

  HostScan with(List<Verdict> otherVerdicts, List<StackReport> otherUnmanaged) {
    return new HostScan(host, state, otherVerdicts, otherUnmanaged);
  }

  /**
   * Good for a report alone, in a fraction of the memory. Only compose stacks are cut down, as the
   * others are still to be settled across hosts.
   */
  HostScan summarised(UnaryOperator<StackReport> shared) {
    return with(
        verdicts.stream()
            .map(verdict ->
                verdict.mode().makesContainers()
                    ? verdict.summarised(shared.apply(verdict.report()))
                    : verdict)
            .toList(),
        unmanaged);
  }
}
