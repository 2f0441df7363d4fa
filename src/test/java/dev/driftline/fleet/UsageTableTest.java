package dev.driftline.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.BodyReader;
import dev.driftline.actual.engine.EngineReads;
import dev.driftline.actual.state.Container;
import dev.driftline.app.demo.DemoFleet;
import dev.driftline.base.Computer;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.feature.usage.CleanupPlan;
import dev.driftline.feature.usage.ContainerUsage;
import dev.driftline.feature.usage.DiskReport.Part;
import dev.driftline.feature.usage.Limits;
import dev.driftline.feature.usage.OpenPort;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.usage.HostUsage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On the demo's host atlas, with other files and another disk. */
class UsageTableTest {
  private static final String DIGEST = "sha256:" + "d".repeat(64);

  @TempDir Path home;

  /**
   * The image has the given tag, a digest, and no container. No reason means that it is offered.
   */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          nothing names it        | app:1                  |                | {image: 'app:2'}                                       |
          never deployed          | app:1                  |                | {image: 'docker.io/library/app:1'}                     | idle declares it
          parked                  | app:1                  | state: stopped | {image: 'app:1'}                                       | idle declares it
          by digest               | app:1                  |                | {image: 'app@DIGEST'}                                  | idle declares it
          by ID                   | app:1                  |                | {image: abcdef012345}                                  | idle declares it
          scaled to nothing       | app:latest             |                | {image: app, scale: 0}                                 | idle declares it
          a profile that is off   | app:1                  |                | {image: 'app:1', profiles: [rare]}                     | idle declares it
          another in that profile | app:1                  |                | {image: 'app:2', profiles: [rare]}                     |
          a hook's                | app:1                  |                | {image: x, pre_start: [{image: 'app:1', command: go}]} | idle declares it
          built without a name    | idle-a:latest          |                | {build: .}                                             | idle declares it
          built on Podman         | localhost/idle-a:latest|                | {build: .}                                             | idle declares it
          a build's base          | base:7                 |                | {build: .}                                             | a build of idle may start from it
          an inline build's base  | app:1                  |                | {build: {dockerfile_inline: 'FROM app:1'}}             | a build of idle may start from it
          not a build's base      | app:1                  |                | {build: .}                                             |
          a remote Dockerfile     | app:1                  |                | {build: 'https://git.invalid/x.git'}                   | it is not known to be unused
          kept for a rollback     | driftline-kept:old-abc |                | {image: x}                                             | a rollback of old needs it
          files that do not load  | app:1                  |                | {image: [}                                             | it is not known to be unused
          an unset variable       | app:1                  |                | {image: 'app:${TAG}', profiles: [rare]}                | it is not known to be unused
          """)
  void aCleanupSparesWhatAStackMayNeed(
      String name, String tag, String key, String service, String reason) throws IOException {
    Files.writeString(home.resolve("Dockerfile"), "# not from app\nARG V=7\nFROM base:${V}\n");
    String disk =
        "{'Images': [{'Id': 'sha256:abcdef0123456789', 'RepoTags': ['%s'], 'RepoDigests': ['app@%s']}]}"
            .formatted(tag, DIGEST);
    try (Fleet fleet =
        fleet("idle", key, "a: " + service.replace("DIGEST", DIGEST) + ", b: {image: b}", disk)) {
      CleanupPlan plan = fleet.survey().usage().cleanup().plan("atlas");

      assertThat(plan.spared())
          .extracting(CleanupPlan.Spared::reason)
          .isEqualTo(Stream.ofNullable(reason).toList());
      assertThat(plan.removals()).hasSize(reason == null ? 1 : 0);
    }
  }

  @Test
  void whatMayBeTheOnlyCopyIsNotSuggestedAndOnlyUnusedCacheCounts() throws IOException {
    String disk =
        """
        {'Images': [{'Id': 'a', 'RepoTags': ['mine:1'], 'Size': 90, 'SharedSize': 20}, {'Id': 'b', 'RepoTags': ['<none>:<none>'], 'Size': 50}],
         'Volumes': [{'Name': 'unused', 'UsageData': {'Size': 0, 'RefCount': 0}}],
         'BuildCache': [{'Size': 1}, {'Size': 2, 'InUse': true}, {'Size': 4, 'Shared': true}]}\
        """;
    try (Fleet fleet = fleet("idle", null, "a: {image: x}", disk)) {
      assertThat(fleet.survey().usage().cleanup().plan("atlas").removals())
          .extracting(each -> each.target() + " " + each.bytes() + " " + each.suggested())
          .containsExactly("mine:1 70 false", "b 50 true", "build cache 1 true");
    }
  }

  /** It runs with 127.0.0.1:8000:8000. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          as it runs       | shop  | web: {image: x, ports: ['127.0.0.1:8000:8000']}      | DECLARED
          within a range   | shop  | web: {image: x, ports: ['127.0.0.1:7990-8010:8000']} | DECLARED
          any free port    | shop  | web: {image: x, ports: ['127.0.0.1::8000']}          | DECLARED
          another address  | shop  | web: {image: x, ports: ['8000:8000']}                | UNDECLARED
          another protocol | shop  | web: {image: x, ports: ['127.0.0.1:8000:8000/udp']}  | UNDECLARED
          an orphan's      | shop  | api: {image: x, ports: ['127.0.0.1:8000:8000']}      | UNDECLARED
          broken files     | shop  | web: [                                               | UNKNOWN
          no stack's       | other | web: {image: x, ports: ['127.0.0.1:8000:8000']}      | UNMANAGED
          """)
  void aPortIsDeclaredOnlyAsItRuns(
      String name, String stack, String services, OpenPort.Declaration expected)
      throws IOException {
    try (Fleet fleet = fleet(stack, null, services, "{}")) {
      assertThat(fleet.survey().usage().of(Scope.ALL, false).getFirst().ports())
          .extracting(OpenPort::port, OpenPort::onEveryInterface, OpenPort::declaration)
          .containsExactly(
              tuple(80, true, OpenPort.Declaration.UNMANAGED),
              tuple(443, true, OpenPort.Declaration.UNMANAGED),
              tuple(8000, false, expected));
    }
  }

  @Test
  void aContainerKeepsItsPortsBetweenTwoRestarts() {
    ObjectNode web =
        DemoFleet.hosts()
            .getFirst()
            .inventory()
            .container("shop-web-1")
            .orElseThrow()
            .json()
            .deepCopy();
    web.withObjectProperty("State").put("Status", "restarting");
    web.withObjectProperty("NetworkSettings").putObject("Ports");

    assertThat(new Container(web).publishedPorts().findValuesAsText("HostPort"))
        .containsExactly("8000");
  }

  @Test
  void eachByteOfTheDiskIsCountedOnceAndLimitsComeFromBothSides() throws IOException {
    Container web = DemoFleet.hosts().getFirst().inventory().container("shop-web-1").orElseThrow();
    String disk =
        """
        {'LayersSize': 1000, 'Containers': [{'Id': '%s', 'SizeRw': 3}], 'BuildCache': [{'Size': 5}],
         'Images': [{'Id': '%s', 'Size': 700, 'SharedSize': 600}, {'Id': 'a', 'Size': 800, 'SharedSize': 600},
                    {'Id': 'b', 'RepoTags': ['driftline-kept:shop-b'], 'Size': 100}],
         'Volumes': [{'Name': 'shop_db', 'Labels': {'com.docker.compose.project': 'shop'}, 'UsageData': {'Size': 40}},
                     {'Name': 'backup', 'Labels': {'dev.driftline.helper': 'backup', 'dev.driftline.serves': 'shop'}, 'UsageData': {'Size': 20}},
                     {'Name': 'remote', 'UsageData': {'Size': -1}}]}\
        """
            .formatted(web.id(), web.imageId());
    try (Fleet fleet =
        fleet(
            "shop",
            null,
            "web: {image: x, deploy: {resources: {limits: {cpus: 0.3, memory: 64m}}}}",
            disk)) {
      HostUsage usage = fleet.survey().usage().of(Scope.ALL, true).getFirst();

      assertThat(usage.disk().shares())
          .filteredOn(share -> share.total() > 0)
          .extracting(share -> share.stack() + Stream.of(Part.values()).map(share::bytes).toList())
          .containsExactly(
              "shop[100, 40, 3, 0, 120, 0]",
              "(shared)[600, 0, 0, 0, 0, 0]",
              "(no stack)[200, 0, 0, 0, 0, 5]");
      assertThat(usage.disk().logsMeasured()).isFalse();
      assertThat(usage.containers())
          .filteredOn(each -> each.id().equals(web.id()))
          .extracting(ContainerUsage::limits, ContainerUsage::declared)
          .containsExactly(tuple(new Limits(0, 1 << 30), new Limits(0.3, 64 << 20)));
    }
  }

  private Fleet fleet(String stack, String key, String services, String disk) throws IOException {
    Computer computer =
        new Computer(Map.of("DRIFTLINE_HOME", home.resolve("state").toString()), home, home);
    Files.writeString(home.resolve("compose.yaml"), "services: {" + services + "}");
    Path file =
        Files.writeString(
            home.resolve("driftline.yaml"),
            "{hosts: {atlas: 'ssh://atlas'}, stacks: {%s: {path: ., hosts: [atlas], remote_dir: /srv/shop, %s}}}"
                .formatted(stack, Objects.requireNonNullElse(key, "")));
    EngineReads answer =
        new EngineReads() {
          @Override
          public <T> T stream(ApiCall call, BodyReader<T> reader) {
            try {
              return reader.read(new ByteArrayInputStream(disk.replace('\'', '"').getBytes(UTF_8)));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
        };
    return Fleets.recorded(
        Workspaces.read(file, computer),
        List.of(DemoFleet.hosts().getFirst().with(answer)),
        new FolderFiles(),
        computer);
  }
}
