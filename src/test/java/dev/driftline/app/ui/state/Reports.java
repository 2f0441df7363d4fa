package dev.driftline.app.ui.state;

import dev.driftline.base.Origin;
import dev.driftline.base.Shown;
import dev.driftline.base.StackId;
import dev.driftline.desired.source.LocalFolder;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.FieldComparison.Verdict;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Owner;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.SourceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Short ways to write the reports that the window is given. */
public final class Reports {
  private static final Origin LINE = new Origin(Path.of("compose.yaml"), 12);

  private Reports() {}

  public static FieldComparison field(String name, String desired, String actual, Verdict verdict) {
    Remedy remedy = verdict == Verdict.DIFFERS ? Remedy.RECREATE : Remedy.NONE;
    return new FieldComparison(
        name, Shown.ofNullable(desired), Shown.ofNullable(actual), verdict, remedy, LINE, null);
  }

  public static FieldComparison secret(String name, String desired, String actual) {
    return field(name, desired, actual, Verdict.DIFFERS)
        .withValues(Shown.of(desired).maskedAs(Shown.MASK), Shown.of(actual).maskedAs(Shown.MASK));
  }

  public static ServiceReport service(String name, SyncState sync, FieldComparison... fields) {
    ContainerReport container =
        new ContainerReport(
            "0123456789abcdef",
            name + "-1",
            "running",
            name + ":1",
            "sha256:fedcba9876543210",
            sync,
            Health.HEALTHY,
            new Owner("Compose project", "its labels", false),
            List.of(fields));
    return new ServiceReport(
        name,
        sync,
        Health.HEALTHY,
        sync == SyncState.UNMANAGED ? null : name + ":1",
        1,
        LINE,
        sync == SyncState.MISSING ? List.of() : List.of(container),
        List.of(fields));
  }

  public static StackReport stack(
      String name, String host, SyncState sync, ServiceReport... services) {
    String source = sync == SyncState.UNMANAGED ? null : "stacks/" + name;
    return new StackReport(
        new StackId(name, host),
        source,
        sync,
        Health.HEALTHY,
        List.of(),
        List.of(services),
        List.of(),
        new SourceReport(
            source == null ? null : new LocalFolder(source),
            null,
            List.of(),
            List.of(),
            null,
            null));
  }

  public static HostReport host(String name, String error) {
    return new HostReport(
        name,
        "ssh://" + name,
        error,
        error == null ? "Docker 28.5.2" : null,
        List.of(),
        Instant.now());
  }

  /** A stack with a service in each state. */
  public static StackReport shop() {
    return stack(
        "shop",
        "atlas",
        SyncState.DRIFTED,
        service(
            "web",
            SyncState.DRIFTED,
            field("environment.MODE", "safe", "debug", Verdict.DIFFERS),
            secret("environment.DB_PASSWORD", "new-horse", "old-horse"),
            field("restart", "always", "always", Verdict.MATCHES)),
        service(
            "db",
            SyncState.IN_SYNC,
            field("image", "docker.io/library/db:1", "db:1", Verdict.RESPELLED)),
        service("jobs", SyncState.MISSING),
        service("old", SyncState.UNMANAGED));
  }

  /** Twenty stacks of one service on each. All are in sync but the very first. */
  public static Report manyHosts(int hosts, SyncState first) {
    List<StackReport> stacks = new ArrayList<>();
    for (int number = 0; number < hosts * 20; number++) {
      SyncState sync = number == 0 ? first : SyncState.IN_SYNC;
      stacks.add(stack("s" + number % 20, "h" + number / 20, sync, service("web", sync)));
    }
    return new Report(
        IntStream.range(0, hosts).mapToObj(number -> host("h" + number, null)).toList(), stacks);
  }

  /** Two hosts that answer, and one that does not. */
  public static Report fleet() {
    return new Report(
        List.of(host("atlas", null), host("birch", null), host("cedar", "Connection refused.")),
        List.of(
            shop(),
            stack("proxy", "birch", SyncState.IN_SYNC, service("caddy", SyncState.IN_SYNC)),
            stack("proxy", "cedar", SyncState.UNKNOWN)));
  }
}
