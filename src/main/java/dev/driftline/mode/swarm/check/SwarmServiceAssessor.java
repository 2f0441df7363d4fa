package dev.driftline.mode.swarm.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.base.Origin;
import dev.driftline.drift.check.FieldFindings;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Owner;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.report.swarm.PlacementReport;
import dev.driftline.drift.report.swarm.SwarmServiceReport;
import dev.driftline.mode.swarm.compare.FileVersions;
import dev.driftline.mode.swarm.compare.NamedSpecs;
import dev.driftline.mode.swarm.compare.SpecComparison;
import dev.driftline.mode.swarm.placement.Scheduler;
import dev.driftline.mode.swarm.spec.FileKind;
import dev.driftline.mode.swarm.spec.Place;
import dev.driftline.mode.swarm.spec.ServiceImage;
import dev.driftline.mode.swarm.spec.ServiceMode;
import dev.driftline.mode.swarm.spec.SpecPaths;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges the declared services of one swarm stack. */
final class SwarmServiceAssessor {
  private final SwarmContext context;
  private final LiveServices running;
  private final List<FileVersions> files;
  private final Set<String> unusableNetworks;
  private final NamedSpecs named;
  private final Scheduler scheduler;

  SwarmServiceAssessor(
      SwarmContext context,
      LiveServices running,
      List<FileVersions> files,
      Set<String> unusableNetworks) {
    this.context = context;
    this.running = running;
    this.files = files;
    this.unusableNetworks = unusableNetworks;
    this.named = new NamedSpecs(context.inventory());
    this.scheduler = context.scheduler();
  }

  AssessedService assess(String name, ObjectNode declared) {
    Optional<SwarmService> namesake = context.swarm().service(declared.path("Name").asText());
    SwarmService live =
        namesake.filter(service -> service.stack().equals(context.namespace())).orElse(null);
    List<FileUse> uses = uses(declared, live);
    ObjectNode desired = declared.deepCopy();
    uses.forEach(use -> use.bind(desired));
    SpecComparison comparison =
        new SpecComparison(
            context.project(),
            name,
            desired,
            live == null ? desired : named.of(live, desired),
            live != null && context.tagMoved(live),
            context.ignores(),
            context.inventory());

    List<Finding> findings = new ArrayList<>();
    uses.forEach(use -> use.finding().ifPresent(findings::add));
    Origin origin = Place.of(context.project(), name).origin();
    ServiceReport seen;
    if (live == null) {
      findings.addFirst(
          namesake
              .map(this::nameTaken)
              .orElse(Finding.drift(Kind.MISSING, Remedy.CREATE, "The service does not exist."))
              .at(origin));
      seen = missing(name, desired, comparison);
    } else {
      List<FieldComparison> fields = new ArrayList<>(comparison.fields());
      uses.forEach(use -> fields.replaceAll(use::explain));
      fields.forEach(field -> finding(field).ifPresent(findings::add));
      SyncState sync =
          findings.stream().anyMatch(Finding::isDrift) ? SyncState.DRIFTED : SyncState.IN_SYNC;
      LiveServices.Observed observed =
          running.observe(live, sync, context.config().jobs().contains(name), List.copyOf(fields));
      findings.addAll(observed.findings());
      seen = observed.report();
    }
    boolean blocked =
        (live == null && namesake.isPresent())
            || uses.stream().anyMatch(FileUse::unobtainable)
            || desired
                .at(SpecPaths.NETWORKS)
                .valueStream()
                .anyMatch(each -> unusableNetworks.contains(each.path("Target").asText()));
    int replicas =
        ServiceMode.of(desired).isGlobal()
            ? Objects.requireNonNull(seen.swarm()).wanted()
            : ServiceMode.replicas(desired);
    ServiceReport report =
        new ServiceReport(
            name,
            seen.sync(),
            seen.health(),
            ServiceImage.written(desired),
            replicas,
            origin,
            seen.containers(),
            seen.fields(),
            seen.swarm());
    return new AssessedService(
        live,
        comparison,
        uses,
        blocked,
        report,
        findings.stream().map(finding -> finding.forService(name)).toList());
  }

  private List<FileUse> uses(JsonNode declared, @Nullable SwarmService live) {
    List<FileUse> uses = new ArrayList<>();
    for (FileVersions file : files) {
      FileKind kind = file.desired().kind();
      if (kind.namesIn(declared).contains(file.desired().name())) {
        uses.add(
            new FileUse(
                file,
                file.choose(live == null ? List.of() : kind.namesIn(live.spec())).orElse(null)));
      }
    }
    return uses;
  }

  private ServiceReport missing(String name, JsonNode desired, SpecComparison comparison) {
    PlacementReport placement = scheduler.afresh(desired);
    ServiceMode mode = ServiceMode.of(desired);
    int wanted = mode.isGlobal() ? placement.wanted() : ServiceMode.replicas(desired);
    List<FieldComparison> fields =
        comparison.fields().stream().map(field -> field.withValues(field.desired(), null)).toList();
    return new ServiceReport(
        name,
        SyncState.MISSING,
        Health.STOPPED,
        null,
        0,
        null,
        List.of(),
        fields,
        new SwarmServiceReport(
            desired.path("Name").asText(),
            mode.word(),
            0,
            wanted,
            running.now(),
            List.of(),
            null,
            placement));
  }

  private Finding nameTaken(SwarmService stranger) {
    Owner owner = LiveServices.owner(stranger, context.namespace());
    return Finding.drift(
        Kind.OWNERSHIP,
        Remedy.MANUAL,
        "A service named %s exists, but is not this stack's (%s, %s). Remove it, or rename this one."
            .formatted(stranger.name(), owner.name(), owner.evidence()));
  }

  private static Optional<Finding> finding(FieldComparison field) {
    if (field.differs() && SpecComparison.isReplicas(field)) {
      return Optional.of(
          Finding.drift(
                  Kind.REPLICAS,
                  field.remedy(),
                  "The service is scaled to "
                      + field.actual()
                      + ", and the file asks for "
                      + field.desired()
                      + "."
                      + (field.note() == null ? "" : " " + field.note()))
              .onField(field.field(), field.desired(), field.actual())
              .at(field.origin()));
    }
    return FieldFindings.liftable(field);
  }
}
