package dev.driftline.fleet.updates;

import dev.driftline.actual.distribution.Registries;
import dev.driftline.actual.distribution.RegistryException;
import dev.driftline.actual.registry.Registry;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.ImageReference;
import dev.driftline.base.StackId;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.updates.Update;
import dev.driftline.feature.updates.UpdateCheck;
import dev.driftline.feature.updates.UpdateResults;
import dev.driftline.feature.updates.UpdateStore;
import dev.driftline.feature.updates.UsedImage;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.HostScan;
import dev.driftline.fleet.scan.HostScan.Verdict;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.mode.api.DeployedImage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A fleet's newer images: the check, its kept results, and upgrades. */
public record Updates(
    Workspace workspace,
    Map<String, Host> hosts,
    Supplier<Registries> registries,
    UpdateStore store,
    Computer computer) {
  /** Asks the registries about what was scanned, and keeps the results. */
  public List<Update> check(Scope scope, List<HostScan> scans) {
    List<UsedImage> images = new ArrayList<>();
    List<Update> unread = new ArrayList<>();
    Map<StackId, Instant> imageless = new HashMap<>();
    for (HostScan scan : scans) {
      for (Verdict verdict : scan.verdicts()) {
        List<UsedImage> own = imagesOf(scan, verdict).toList();
        if (own.isEmpty() && isLoaded(verdict)) {
          imageless.put(verdict.report().id(), Instant.now());
        }
        own.stream()
            .filter(image -> scope.includes(image.stack(), image.service()))
            .forEach(images::add);
        if (!isLoaded(verdict)) {
          unread.add(Update.unread(verdict.report().id(), whyUnknown(verdict)));
        } else {
          verdict.report().services().stream()
              .filter(service -> scope.includes(verdict.report().id(), service.name()))
              .filter(service ->
                  service.desiredImage() != null
                      && ImageReference.tryParse(service.desiredImage()).isEmpty())
              .forEach(service -> unread.add(Update.unnamed(verdict.report().id(), service)));
        }
      }
      String why = scan.host().error();
      if (scan.verdicts().isEmpty() && why != null && workspace.discovers(scan.host().name())) {
        unread.add(Update.unread(new StackId("(discovered stacks)", scan.host().name()), why));
      }
    }
    UpdateResults found;
    try (Registries open = registries.get()) {
      found = new UpdateCheck(open, this::digestThroughHost).run(images, store.read().facts());
    }
    List<Update> all = Stream.concat(found.updates().stream(), unread.stream()).toList();
    store.add(
        new UpdateResults(all, imageless, found.facts()),
        old -> !scope.includes(old.stack(), old.service()));
    return all;
  }

  public UpdateResults kept() {
    return store.read();
  }

  /** The kept results that have an offer. A failed check is no news to a later read. */
  public List<Update> keptOffers() {
    return kept().updates().stream()
        .filter(update -> update.state() == Update.State.AVAILABLE)
        .toList();
  }

  /** When {@code offline}, no registry is asked, and so there is no preview. */
  public Upgrade draft(List<Target> targets, boolean offline, List<HostScan> scans) {
    Registries none =
        (_, _) -> {
          throw new RegistryException("With --offline, no registry is asked.");
        };
    try (Registries open = offline ? none : registries.get()) {
      return new Upgrader(workspace, scans, computer).draft(targets, open);
    }
  }

  public Upgrade draftUndo(Upgrade done, List<HostScan> scans) {
    return new Upgrader(workspace, scans, computer).undo(done);
  }

  static boolean isLoaded(Verdict stack) {
    return stack.report().sync() != SyncState.UNKNOWN
        && stack.source().read().written().isPresent();
  }

  static String whyUnknown(Verdict stack) {
    return stack.report().findings().stream()
        .filter(finding -> finding.level() != Level.NOTE)
        .map(Finding::message)
        .findFirst()
        .orElse("It could not be read.");
  }

  /** Empty for a stack that did not load. */
  static Stream<UsedImage> imagesOf(HostScan scan, Verdict stack) {
    LiveHost host = scan.state();
    if (host == null || !isLoaded(stack)) {
      return Stream.empty();
    }
    Project project = stack.source().read().written().orElseThrow();
    List<DeployedImage> deployed = stack.images(stack.report(), host);
    return stack.report().services().stream()
        .filter(service -> UsedImage.isPulled(service, project.service(service.name())))
        .map(service ->
            UsedImage.of(
                stack.source().read().config(),
                service,
                project.service(service.name()),
                deployed.stream()
                    .filter(image -> image.service().equals(service.name()))
                    .findFirst()
                    .orElse(null),
                host));
  }

  private String digestThroughHost(UsedImage image) {
    if (hosts.get(image.stack().host()) instanceof Host.Live live) {
      return new Registry(live.engine(), computer).digest(image.written());
    }
    throw new DriftlineException("A recorded fleet has no engine through which to ask a registry.");
  }
}
