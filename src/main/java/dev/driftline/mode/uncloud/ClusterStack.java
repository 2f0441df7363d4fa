package dev.driftline.mode.uncloud;

import dev.driftline.base.Hashes;
import dev.driftline.base.Ignores;
import dev.driftline.base.Json;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.check.VariableCheck;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One stack across all its machines. Nothing in it is masked yet. */
public final class ClusterStack {
  private final List<MachineState> shares;
  private final UncloudProject files;
  private final List<Spread> spreads;
  private final List<Finding> common = new ArrayList<>();
  private final Uc uc;
  private final boolean trusted;

  /** {@code shares} has one for each machine. */
  public ClusterStack(List<MachineState> shares, Uc uc) {
    this.shares = shares;
    this.files = shares.getFirst().stack();
    this.uc = uc;
    Ignores ignores = files.config().ignores();
    this.spreads =
        files.services().stream().map(service -> new Spread(service, machines(), ignores)).toList();
    VariableCheck variables =
        VariableCheck.of(
            files.project(), shares.stream().flatMap(share -> share.findings().stream()).toList());
    this.trusted = !variables.blanksLiveValue();
    common.addAll(variables.findings());
    spreads.forEach(spread -> common.addAll(spread.findings()));
    machines().stream()
        .filter(machine -> machine.address().isEmpty())
        .forEach(machine ->
            common.add(
                Finding.warning(
                    Kind.PLACEMENT,
                    machine.host()
                        + " has no network named uncloud, so it does not seem to be one of a cluster's machines.")));
    for (UncloudService service : files.services()) {
      List<String> unapplied = Dialect.unapplied(service.definition());
      if (!unapplied.isEmpty()) {
        common.add(
            Finding.note(
                    Kind.SOURCE,
                    service.origin(unapplied.getFirst())
                        + ": Uncloud does not apply "
                        + String.join(", ", unapplied)
                        + ".")
                .forService(service.name())
                .at(service.origin(unapplied.getFirst())));
      }
      if (service.definition().has("x-caddy")) {
        common.add(
            Finding.note(
                    Kind.CHANGED, "x-caddy was not compared: it leaves nothing on a container.")
                .forService(service.name())
                .at(service.origin("x-caddy")));
      }
    }
  }

  /** One machine's containers, with the verdict on replicas and placement that all share. */
  public StackReport report(MachineState share) {
    return report(share, List.of(share));
  }

  /** Every machine's containers, under one machine's name, as a plan and its outcome need. */
  public StackReport wholeReport(MachineState share) {
    return report(share, shares);
  }

  /** A digest of the files and containers that a plan rests on. */
  public String basis() {
    Stream<String> containers =
        shares.stream()
            .flatMap(share -> share.stack().containers().stream())
            .map(container ->
                container.id() + container.running() + Json.compact(container.hostConfig()));
    return Hashes.sha256(
        Stream.concat(
                Stream.of(
                    Json.compact(files.project().model()),
                    Json.compact(files.plain().project().model())),
                containers)
            .collect(Collectors.joining("\0")));
  }

  public Uc uc() {
    return uc;
  }

  public List<Machine> machines() {
    return shares.stream().map(MachineState::machine).toList();
  }

  /** Before any is made manual for want of {@code uc}. */
  List<Finding> findings(List<MachineState> chosen) {
    Stream<Finding> local = chosen.stream().flatMap(share -> share.findings().stream());
    return (trusted ? Stream.concat(local, common.stream()) : Stream.concat(common.stream(), local))
        .distinct()
        .toList();
  }

  List<Finding> findings() {
    return findings(shares);
  }

  private StackReport report(MachineState home, List<MachineState> chosen) {
    List<Finding> findings = new ArrayList<>(findings(chosen));
    Set<String> drifted =
        findings.stream()
            .filter(Finding::isDrift)
            .map(Finding::service)
            .collect(Collectors.toSet());
    if (!drifted.isEmpty()) {
      uc.byHand(PlanOptions.SYNC)
          .ifPresent(advice -> {
            findings.replaceAll(
                finding -> finding.isDrift() ? finding.asManualDrift().until(null) : finding);
            findings.add(advice);
          });
    }
    List<ServiceReport> services =
        spreads.stream()
            .map(spread -> service(spread, home, chosen, drifted.contains(spread.service().name())))
            .toList();
    boolean absent = spreads.stream().allMatch(spread -> spread.total() == 0);
    StackConfig config = home.stack().config();
    return new StackReport(
        config.id(),
        config.folder().toString(),
        state(absent && !drifted.isEmpty(), !drifted.isEmpty()),
        services.stream().map(ServiceReport::health).reduce(Health.HEALTHY, Health::worse),
        List.copyOf(findings),
        services,
        List.of());
  }

  private ServiceReport service(
      Spread spread, MachineState home, List<MachineState> chosen, boolean drifted) {
    UncloudService service = spread.service();
    List<ContainerReport> containers =
        chosen.stream().flatMap(share -> share.containers(service.name()).stream()).toList();
    List<FieldComparison> fields =
        containers.stream()
            .map(ContainerReport::fields)
            .max(
                Comparator.comparingLong(
                    each -> each.stream().filter(FieldComparison::differs).count()))
            .orElseGet(() -> home.described(service.name()));
    // Replicas may run anywhere, so these machines owe whatever the others do not run.
    int wanted =
        service.global()
            ? (int) chosen.stream().filter(share -> service.mayRunOn(share.machine())).count()
            : Math.max(0, service.replicas() - (spread.total() - containers.size()));
    Health health =
        containers.stream()
            .map(ContainerReport::health)
            .reduce(spread.total() == 0 ? Health.STOPPED : Health.HEALTHY, Health::worse);
    return new ServiceReport(
        service.name(),
        state(spread.total() == 0, drifted),
        health,
        service.tagIsMadeUp() ? null : files.plain(service).image(),
        wanted,
        service.origin(""),
        containers,
        fields);
  }

  private SyncState state(boolean missing, boolean drifted) {
    if (!trusted) {
      return SyncState.UNKNOWN;
    }
    return missing ? SyncState.MISSING : (drifted ? SyncState.DRIFTED : SyncState.IN_SYNC);
  }
}
