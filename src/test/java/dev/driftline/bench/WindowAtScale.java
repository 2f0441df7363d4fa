package dev.driftline.bench;

import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The window on 10 and on 100 hosts, each of which replays a lab host with its 100 containers. */
final class WindowAtScale {
  private WindowAtScale() {}

  static void run() throws Exception {
    LabFleet lab = LabFleet.deployed();
    try (Display display = new Display();
        Replay replay = new Replay()) {
      for (int host = 0; host < 100; host++) {
        replay.serve(socket(lab, host), Lab.get().socket(original(host)));
      }
      // One host of each kind is read first, so that no timed read waits for a real engine.
      try (Fleet fleet =
          Fleets.live(Workspaces.read(workspace(lab, 3), lab.computer()), lab.computer())) {
        fleet.read(Scope.ALL);
      }
      for (int hosts : List.of(10, 100)) {
        int containers = hosts * LabFleet.STACKS / LabFleet.HOSTS.size() * LabFleet.SERVICES;
        System.out.printf("%d hosts and %d containers, with -Xmx512m:%n", hosts, containers);
        display.run(ScaleTour.class, workspace(lab, hosts), String.valueOf(containers));
      }
    }
  }

  /** A tenth of the stacks on each host is given other settings than it runs with. */
  private static Path workspace(LabFleet lab, int hosts) throws IOException {
    StringBuilder text = new StringBuilder("version: 1\nhosts:\n");
    for (int host = 0; host < hosts; host++) {
      text.append("  %s: unix://%s\n".formatted(name(host), socket(lab, host)));
    }
    text.append("stacks:\n");
    for (LabFleet.Stack stack : lab.stacks()) {
      int number = lab.stacks().indexOf(stack) / LabFleet.HOSTS.size();
      List<Integer> on =
          IntStream.range(0, hosts)
              .filter(host -> original(host).equals(stack.host()))
              .boxed()
              .toList();
      text.append(
          "  %1$s: {path: %1$s, hosts: %2$s, overrides: {%3$s}}\n"
              .formatted(
                  stack.name(),
                  on.stream().map(WindowAtScale::name).toList(),
                  on.stream()
                      .filter(host -> (host + number) % 10 == 0)
                      .map(host -> name(host) + ": {environment: {REGION: us}}")
                      .collect(Collectors.joining(", "))));
    }
    return Files.writeString(lab.folder().resolve("replay.yaml"), text);
  }

  private static String name(int host) {
    return "host-%03d".formatted(host);
  }

  private static String original(int host) {
    return LabFleet.HOSTS.get(host % LabFleet.HOSTS.size());
  }

  private static Path socket(LabFleet lab, int host) {
    return lab.folder().resolve(name(host) + ".sock");
  }
}
