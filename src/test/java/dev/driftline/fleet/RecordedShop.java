package dev.driftline.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.read.SnapshotFile;
import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.StackReport;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.HostScan;
import dev.driftline.fleet.scan.HostScanner;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.mode.compose.ComposeResult;
import dev.driftline.mode.compose.check.StackAssessment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * The stack in {@code recorded/compose.yaml} as Compose deployed it, to be disturbed without an
 * engine.
 */
final class RecordedShop {
  private final Path home;
  private final JsonNode snapshot = Json.parse(resource("snapshot.json"));
  private String compose = resource("compose.yaml");
  private String keys = "";

  /**
   * Changes are parted by {@code ;}: {@code OLD => NEW} in the file, {@code stop NAME}, {@code rm
   * NAME}, {@code set NAME POINTER JSON}, {@code with KEY}, {@code manifest DIGEST} for every
   * image, and {@code has PATH} for a file of the host.
   */
  RecordedShop(Path home, String changes) throws IOException {
    this.home = home;
    for (String change : changes == null ? new String[0] : changes.split(" *; *", -1)) {
      String[] words = change.split(" ", 4);
      if (change.contains("=>")) {
        String[] sides = change.replace("\\n", "\n").split(" ?=> ?", -1);
        assertThat(compose).contains(sides[0]);
        compose = compose.replace(sides[0], sides[1]);
      } else {
        switch (words[0]) {
          case "stop" ->
              container(words[1])
                  .withObjectProperty("State")
                  .put("Running", false)
                  .put("Status", "exited")
                  .put("ExitCode", 143);
          case "rm" -> containers().removeIf(container(words[1])::equals);
          case "set" ->
              container(words[1])
                  .withObject(words[2].substring(0, words[2].lastIndexOf('/')))
                  .set(words[2].substring(words[2].lastIndexOf('/') + 1), Json.parse(words[3]));
          case "has" ->
              snapshot
                  .<ArrayNode>withArray("/hosts/0/state/paths")
                  .addObject()
                  .put("path", words[1])
                  .put("type", "file");
          case "manifest" ->
              snapshot
                  .at("/hosts/0/state/images")
                  .findParents("RootFS")
                  .forEach(image ->
                      image
                          .<ArrayNode>withArray("/Manifests")
                          .addObject()
                          .put("ID", words[1])
                          .put("Kind", "image")
                          .put("Available", true));
          case "with" -> keys += ", " + change.substring("with ".length());
          default -> throw new IllegalArgumentException(change);
        }
      }
    }
  }

  StackReport status() throws IOException {
    try (Fleet fleet = fleet()) {
      return fleet.read(Scope.ALL).stacks().getFirst();
    }
  }

  Plan plan(PlanOptions options) throws IOException {
    try (Fleet fleet = fleet()) {
      return fleet.plan(Scope.ALL, options).getFirst();
    }
  }

  /** What the plan was made from. */
  StackAssessment assessment() throws IOException {
    try (Fleet fleet = fleet()) {
      Workspace workspace = fleet.workspace();
      Host host =
          new Host.Recorded(
              SnapshotFile.parse(Json.compact(snapshot).getBytes(UTF_8), home).getFirst());
      HostScan scan =
          new HostScanner(workspace, new FolderFiles(), computer())
              .scan(host, workspace.stacks(), true);
      return ((ComposeResult) scan.verdicts().getFirst().assessment()).stack();
    }
  }

  /** Such as {@code recreate web-1}. */
  static String describe(Operation operation) {
    return operation.action().word() + " " + operation.target().replaceAll("shop[-_]", "");
  }

  private Computer computer() {
    return new Computer(Map.of("DRIFTLINE_HOME", home.resolve("state").toString()), home, home);
  }

  private Fleet fleet() throws IOException {
    Computer computer = computer();
    Files.writeString(home.resolve("compose.yaml"), compose);
    Path workspace =
        Files.writeString(
            home.resolve("driftline.yaml"),
            "{hosts: {h1: 'ssh://h1'}, stacks: {shop: {path: ., hosts: [h1], remote_dir: /srv/shop%s}}}"
                .formatted(keys));
    return Fleets.recorded(
        Workspaces.read(workspace, computer),
        Files.writeString(home.resolve("snapshot.json"), Json.compact(snapshot)),
        computer);
  }

  private ArrayNode containers() {
    return (ArrayNode) snapshot.at("/hosts/0/state/containers");
  }

  private ObjectNode container(String name) {
    return (ObjectNode)
        containers()
            .valueStream()
            .filter(each -> each.path("Name").asText().equals("/shop-" + name))
            .findFirst()
            .orElseThrow();
  }

  private static String resource(String name) throws IOException {
    try (InputStream in =
        RecordedShop.class.getResourceAsStream("/dev/driftline/recorded/" + name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
