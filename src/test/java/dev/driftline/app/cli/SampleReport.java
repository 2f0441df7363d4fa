package dev.driftline.app.cli;

import dev.driftline.base.Origin;
import dev.driftline.base.Shown;
import dev.driftline.base.StackId;
import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.FieldComparison.Verdict;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Owner;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** A report and a plan with one of everything that the views word differently. */
public final class SampleReport {
  private static final Origin LINE = new Origin(Path.of("/ops/shop/compose.yaml"), 12);
  private static final Shown SECRET = Shown.of("hunter2").maskedAs(Shown.MASK);

  private static final List<FieldComparison> FIELDS =
      List.of(
          new FieldComparison(
              "image",
              Shown.of("web:2"),
              Shown.of("web:2"),
              Verdict.MATCHES,
              Remedy.NONE,
              LINE,
              null),
          new FieldComparison(
              "environment.TOKEN", SECRET, null, Verdict.DIFFERS, Remedy.RECREATE, LINE, null),
          new FieldComparison(
              "volumes",
              Shown.of("/srv/shop/a-folder-with-a-long-name:/data"),
              Shown.of("data:/data"),
              Verdict.DIFFERS,
              Remedy.MANUAL,
              LINE,
              "The data stays in the volume."));

  private static final List<Finding> LEFT_ALONE =
      List.of(
          Finding.drift(Kind.CHANGED, Remedy.MANUAL, "A writable mount changes.")
              .forService("web")
              .until(Consent.MOUNT_CHANGE),
          Finding.drift(Kind.ORPHAN, Remedy.REMOVE, "No file declares it.").forService("old"));

  private static final StackReport SHOP =
      new StackReport(
          new StackId("shop", "atlas"),
          "/ops/shop",
          SyncState.DRIFTED,
          Health.HEALTHY,
          List.of(
              Finding.note(Kind.IMAGE, "An update is available."),
              Finding.drift(Kind.CHANGED, Remedy.RECREATE, "environment.TOKEN differs.")
                  .forService("web")
                  .onField("environment.TOKEN", SECRET, null)
                  .at(LINE),
              LEFT_ALONE.getFirst()),
          List.of(
              new ServiceReport(
                  "web",
                  SyncState.DRIFTED,
                  Health.HEALTHY,
                  "web:2",
                  1,
                  LINE,
                  List.of(
                      new ContainerReport(
                          "c0ffee",
                          "shop-web-1",
                          "running",
                          "web:2",
                          "sha256:1",
                          SyncState.DRIFTED,
                          Health.HEALTHY,
                          new Owner("Compose project shop", "its labels", false),
                          FIELDS)),
                  FIELDS)),
          List.of(
              new ResourceReport(
                  ResourceReport.Type.NETWORK,
                  "shop_default",
                  SyncState.MISSING,
                  null,
                  List.of())));

  public static final Report REPORT =
      new Report(
          List.of(
              new HostReport("atlas", "ssh://atlas", null, "Docker 28", List.of(), Instant.EPOCH),
              new HostReport(
                  "birch", "ssh://birch", "Connection refused.", null, List.of(), Instant.EPOCH)),
          List.of(
              SHOP,
              new StackReport(
                  new StackId("metrics", "atlas"),
                  null,
                  SyncState.UNMANAGED,
                  Health.DEGRADED,
                  List.of(),
                  List.of(),
                  List.of())));

  public static final Plan PLAN =
      new Plan(
          SHOP,
          PlanOptions.SYNC,
          "",
          List.of(
              new Step(Action.CREATE, "network shop_default", "it is missing"),
              new Step(Action.RECREATE, "shop-web-1", "environment.TOKEN differs")),
          LEFT_ALONE,
          List.of("A revert does not undo what was written to a volume."));

  private record Step(Action action, String target, String reason) implements Operation {}

  private SampleReport() {}
}
