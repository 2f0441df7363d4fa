package dev.driftline.bench;

import dev.driftline.lab.Lab;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A cold {@code driftline status} beside Compose's dry run of each stack, on every core. */
final class ColdStatus {
  static final Path LAUNCHER = Path.of("target/dist/bin/driftline").toAbsolutePath();

  private ColdStatus() {}

  static void overSockets() throws Exception {
    run("sockets", Lab.get()::url);
  }

  static void overSsh() throws Exception {
    run("ssh", Lab.get()::sshUrl);
  }

  /** Over ssh, the stacks as their hosts reveal them beside the same from local files. */
  static void discovered() throws Exception {
    LabFleet fleet = LabFleet.deployed();
    Path declared = fleet.workspace(LabFleet.HOSTS, Lab.get()::sshUrl);
    Path discovering = fleet.discoveringWorkspace();
    String status =
        "'%s' -w '%s' status --format json >report; test $(grep -c '\"source\" *: \"%s' report) = %d";
    Samples local = new Samples();
    Samples found = new Samples();
    for (int round = 0; round < 7; round++) {
      local.time(() ->
          Lab.get()
              .sh(
                  "h1",
                  fleet.folder(),
                  status.formatted(LAUNCHER, declared, "/", LabFleet.STACKS)));
      found.time(() ->
          Lab.get()
              .sh(
                  "h1",
                  fleet.folder(),
                  status.formatted(LAUNCHER, discovering, "h.:/", LabFleet.STACKS)));
    }
    System.out.printf(
        "Cold status of discovered stacks: %s; from local files %s; %.2f times as long%n",
        found, local, found.median() / local.median());
  }

  private static void run(String transport, UnaryOperator<String> url) throws Exception {
    LabFleet fleet = LabFleet.deployed();
    fleet.workspace(LabFleet.HOSTS, url);
    String dryRuns =
        fleet.stacks().stream()
            .map(stack ->
                "DOCKER_HOST=%s docker-compose --project-directory %s up -d --dry-run"
                    .formatted(url.apply(stack.host()), stack.name()))
            .collect(
                Collectors.joining(
                    "\n",
                    "xargs -L 1 -P %d env <<END\n"
                        .formatted(
                            Math.max(
                                LabFleet.HOSTS.size(), Runtime.getRuntime().availableProcessors())),
                    "\nEND"));
    Samples compose = new Samples();
    Samples driftline = new Samples();
    for (int round = 0; round < 3; round++) {
      compose.time(() -> Lab.get().sh("h1", fleet.folder(), dryRuns));
      for (int run = 0; run < 3; run++) {
        // Any exit code but 0, which means that all is in sync, fails the script.
        driftline.time(
            () -> Lab.get().sh("h1", fleet.folder(), "'" + LAUNCHER + "' status --format json"));
      }
    }
    System.out.printf(
        "Cold status over %s: %s; Compose %s; %.1f times its speed%n",
        transport, driftline, compose, compose.median() / driftline.median());
  }
}
