package dev.driftline.fleet;

import dev.driftline.live.LiveHost;
import dev.driftline.report.HostReport;
import dev.driftline.report.StackReport;
import dev.driftline.secrets.ReportMasking;
import dev.driftline.secrets.SecretNames;
import dev.driftline.secrets.Secrets;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one read of a host found.
 *
 * @param state null when the host could not be read
 * @param unmanaged what no stack declares; masked
 */
record Visit(
    HostReport host,
    @Nullable LiveHost state,
    List<Verdict> verdicts,
    List<StackReport> unmanaged) {

  /** A judgement, with its secrets and its masked report. */
  record Verdict(Judgement judgement, Secrets secrets, StackReport report, Remarks remarks) {
    static Verdict of(Judgement judgement, SecretNames names) {
      Secrets secrets = new Secrets(names);
      judgement.teach(secrets);
      return new Verdict(
          judgement, secrets, new ReportMasking(secrets).stack(judgement.report()), Remarks.NONE);
    }

    Verdict with(Remarks more) {
      return new Verdict(
          judgement,
          secrets,
          report.plus(new ReportMasking(secrets).findings(more.findings())),
          more);
    }
  }

  Stream<StackReport> reports() {
    return Stream.concat(verdicts.stream().map(Verdict::report), unmanaged.stream());
  }

  List<ImageUse> imageUses() {
    return verdicts.stream().flatMap(verdict -> verdict.judgement().imageUses().stream()).toList();
  }
}
