package dev.driftline.bench;

import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import dev.driftline.fleet.Unheard;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.lab.Lab;
import dev.driftline.lab.LocalServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Reads by a fleet that is connected already, without a window. */
final class FleetReads {
  private static final Duration ROUND_TRIP = Duration.ofMillis(100);

  private FleetReads() {}

  static void near() throws Exception {
    LabFleet lab = LabFleet.deployed();
    Samples bare = new Samples();
    Samples reads = new Samples();
    try (Fleet fleet = open(lab, lab.workspace())) {
      fleet.watch(new Unheard()); // only a watched fleet keeps its verdicts
      for (int run = 0; run < 5; run++) {
        BareReads.ofAllHosts();
        read(fleet);
      }
      for (int run = 0; run < 15; run++) {
        bare.time(BareReads::ofAllHosts);
        reads.time(() -> read(fleet));
      }
    }
    System.out.printf(
        "Full read: %s; bare API reads %s; %.1f times as long%n",
        reads, bare, reads.median() / bare.median());
  }

  static void far() throws Exception {
    LabFleet lab = LabFleet.deployed();
    Path socket = lab.folder().resolve("far.sock");
    Files.deleteIfExists(socket);
    try (LocalServer proxy =
        LocalServer.unix(socket, new Distance(Lab.get().socket("h1"), ROUND_TRIP))) {
      far("a socket", lab, proxy.url());
      far("ssh", lab, "ssh://h1" + socket);
    }
  }

  private static void far(String transport, LabFleet lab, String url) throws Exception {
    Samples reads = new Samples();
    try (Fleet fleet = open(lab, lab.workspace(List.of("h1"), _ -> url))) {
      read(fleet);
      for (int run = 0; run < 5; run++) {
        reads.time(() -> read(fleet));
      }
    }
    System.out.printf(
        "100 containers, %d ms away, over %s: %s; %.1f round trips%n",
        ROUND_TRIP.toMillis(), transport, reads, reads.median() * 1000 / ROUND_TRIP.toMillis());
  }

  private static Fleet open(LabFleet lab, Path workspace) {
    return Fleets.live(Workspaces.read(workspace, lab.computer()), lab.computer());
  }

  private static void read(Fleet fleet) {
    Report report = fleet.read(Scope.ALL);
    if (report.stacks().isEmpty()
        || !report.stacks().stream().allMatch(stack -> stack.sync() == SyncState.IN_SYNC)) {
      throw new IllegalStateException("Every stack should be in sync: " + report.hosts());
    }
  }
}
