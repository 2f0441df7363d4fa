package dev.driftline.fleet;

import dev.driftline.live.LiveHost;
import dev.driftline.plan.Plan;
import dev.driftline.plan.PlanOptions;
import dev.driftline.plan.PlanOptions.Flag;
import dev.driftline.report.HostReport;
import dev.driftline.report.StackReport;
import dev.driftline.report.SyncState;
import dev.driftline.secrets.ReportMasking;
import dev.driftline.secrets.SecretNames;
import dev.driftline.secrets.Secrets;
import dev.driftline.swarm.plan.SwarmPlanner;
import java.util.ArrayList;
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
 * @param summarisedUses those of the verdicts that {@link #summarised} has cut down
 */
record Visit(
    HostReport host,
    @Nullable LiveHost state,
    List<Verdict> verdicts,
    List<StackReport> unmanaged,
    List<ImageUse> summarisedUses) {

  Visit(
      HostReport host,
      @Nullable LiveHost state,
      List<Verdict> verdicts,
      List<StackReport> unmanaged) {
    this(host, state, verdicts, unmanaged, List.of());
  }

  /** A judgement, with its secrets and its masked report. */
  record Verdict(
      Judgement judgement,
      SourceAccount source,
      Secrets secrets,
      StackReport report,
      Remarks remarks) {
    static Verdict of(Judgement judgement, SourceAccount source, SecretNames names) {
      Secrets secrets = taught(judgement, source, names);
      return new Verdict(
          judgement,
          source,
          secrets,
          new ReportMasking(secrets).stack(source.amend(judgement.report(), secrets)),
          Remarks.NONE);
    }

    /** What the files and the live objects say is secret. */
    static Secrets taught(Judgement judgement, SourceAccount source, SecretNames names) {
      Secrets secrets = new Secrets(names);
      judgement.teach(secrets);
      new EnvFiles(source.files()).teach(secrets);
      source.files().teach(secrets);
      return secrets;
    }

    private Verdict summarised(StackReport same) {
      return new Verdict(
          new Unjudged(same, source.files().config(), List.of()),
          new SourceAccount(source.files().unread(), null),
          secrets,
          same,
          Remarks.NONE);
    }

    Verdict with(Remarks more) {
      return new Verdict(
          judgement,
          source,
          secrets,
          report.plus(new ReportMasking(secrets).findings(more.findings())),
          more);
    }

    /** The mode's plan, as far as the source allows it. Masked. */
    Plan plan(PlanOptions options) {
      if (report.sync() == SyncState.UNKNOWN) {
        return Plan.none(report, options, List.of());
      }
      Optional<String> bar = source.pruningBar().filter(_ -> options.prune());
      Plan plan =
          remarks.addTo(
              judgement.plan(bar.isPresent() ? options.with(Flag.PRUNE, false) : options));
      List<String> cautions = Stream.concat(plan.cautions().stream(), bar.stream()).toList();
      return new ReportMasking(secrets)
          .plan(
              new Plan(
                  SwarmPlanner.placed(report, plan.placements()),
                  plan.options(),
                  plan.basis(),
                  new BeforeSync(source.files()).lead(plan.operations(), secrets),
                  plan.leftAlone(),
                  cautions));
    }
  }

  Stream<StackReport> reports() {
    return Stream.concat(verdicts.stream().map(Verdict::report), unmanaged.stream());
  }

  List<ImageUse> imageUses() {
    return Stream.concat(
            summarisedUses.stream(),
            verdicts.stream().flatMap(verdict -> verdict.judgement().imageUses().stream()))
        .toList();
  }

  Visit with(List<Verdict> otherVerdicts, List<StackReport> otherUnmanaged) {
    return new Visit(host, state, otherVerdicts, otherUnmanaged, summarisedUses);
  }

  /**
   * Good for a report alone, in a fraction of the memory. Only compose stacks are cut down, as the
   * others are still to be settled across hosts.
   */
  Visit summarised(UnaryOperator<StackReport> shared) {
    List<ImageUse> uses = new ArrayList<>(summarisedUses);
    List<Verdict> kept = new ArrayList<>();
    for (Verdict verdict : verdicts) {
      if (verdict.judgement() instanceof ComposeJudgement compose) {
        uses.addAll(compose.imageUses());
        kept.add(verdict.summarised(shared.apply(verdict.report())));
      } else {
        kept.add(verdict);
      }
    }
    return new Visit(host, state, kept, unmanaged, uses);
  }
}
