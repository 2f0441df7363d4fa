package dev.driftline.mode.compose.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Ignores;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.JsonField;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.LabEngine;
import dev.driftline.mode.compose.translate.DesiredStack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A real container is created from one file and compared with another. */
@EngineTest
class ContainerComparerTest {
  private static ComparisonFixture bench;

  @BeforeAll
  static void open(@TempDir Path folder) {
    bench = new ComparisonFixture(folder).withPeers("peer twin");
  }

  @AfterAll
  static void close() {
    bench.close();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          image's variable spelled out | | environment: [APP_VERSION=1]
          image's variable dropped     | environment: [APP_VERSION=1] |
          unset variable               | | environment: [NOWHERE]
          image's directory and port   | | working_dir: /tmp/, expose: [8080], volumes: [/data]
          engine's defaults            | | user: root, restart: 'no', stop_signal: '15', stop_grace_period: 10s, shm_size: 64m, ipc: private, init: false
          root by number               | user: '0:0' | user: 'root:root'
          empty command                | | command: []
          no check to disable          | | healthcheck: {disable: true}
          default check timing         | healthcheck: {test: x} | healthcheck: {test: x, interval: 30s, retries: 3}
          limits under deploy          | mem_limit: 64m, cpus: 0.53 | deploy: {resources: {limits: {memory: 64M, cpus: '0.530'}}}
          default swap                 | mem_limit: 64m | mem_limit: 64m, memswap_limit: 128m
          no process limit             | | pids_limit: -1
          restart condition            | restart: always | deploy: {restart_policy: {condition: any}}
          capabilities                 | cap_add: [net_admin, CAP_SYS_TIME] | cap_add: [SYS_TIME, NET_ADMIN]
          port order and ranges        | ports: ['81-82:81-82', '90'] | ports: ['90', '82:82', '81:81/tcp']
          published port exposed       | ports: ['80'] | ports: ['80'], expose: [80]
          tmpfs as a volume            | tmpfs: ['/t:size=1024k,mode=0700'] | volumes: [{type: tmpfs, target: /t/, tmpfs: {size: 1m, mode: 0o700}}]
          long bind                    | volumes: ['.:/b:ro'] | volumes: [{type: bind, source: ., target: /b, read_only: true, bind: {propagation: rprivate}}]
          GPU reservation              | gpus: all | deploy: {resources: {reservations: {devices: [{driver: nvidia, capabilities: [gpu]}]}}}
          security option              | security_opt: ['no-new-privileges:true'] | security_opt: [no-new-privileges]
          IPv6 spelling                | extra_hosts: ['a=2001:db8:0:0::1'] | extra_hosts: ['a:2001:DB8::1']
          network priority             | networks: [default, side] | networks: {default: {}, side: {priority: 9}}
          """)
  void notDrift(String why, String deployed, String declared) {
    assertThat(ComparisonFixture.summary(compare(deployed, declared))).isEmpty();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          image respelled        | | image: docker.io/lab/app:1 | image respelled
          image alone            | | image: 'lab/app:2' | image recreate
          variable unset         | | environment: [APP_VERSION] | environment.APP_VERSION recreate
          override dropped       | environment: [APP_VERSION=9] | | environment.APP_VERSION recreate
          one proxy variable     | environment: [HTTP_PROXY=x] | | environment.HTTP_PROXY recreate
          client's proxy         | environment: [NO_PROXY=x, no_proxy=x] | | environment.NO_PROXY not-compared, environment.no_proxy not-compared
          entrypoint added       | | entrypoint: [sh] | entrypoint recreate
          entrypoint dropped     | entrypoint: [sh] | | entrypoint recreate
          words split otherwise  | command: [a b] | command: [a, b] | command recreate
          limit set              | | mem_limit: 64m | mem_limit update
          limit dropped          | mem_limit: 64m | | mem_limit recreate
          swap dropped           | mem_limit: 64m, memswap_limit: 1g | mem_limit: 64m | memswap_limit update
          process limit dropped  | pids_limit: 9 | | pids_limit update
          restart dropped        | restart: always | | restart update
          cpus for a quota       | cpu_quota: 5000 | cpus: 1 | cpus recreate, cpu_quota recreate
          IPv4 only              | ports: ['80:80'] | ports: ['0.0.0.0:80:80'] | ports not-compared
          bind moved             | volumes: ['./x:/v'] | volumes: ['./y:/v'] | volumes./v manual
          read-only bind moved   | volumes: ['./x:/v:ro'] | volumes: ['./y:/v:ro'] | volumes./v recreate
          made read-only         | volumes: ['store:/v'] | volumes: ['store:/v:ro'] | volumes./v recreate
          volume dropped         | volumes: ['store:/data'] | | volumes./data manual
          anonymous one dropped  | volumes: [/v] | | volumes./v manual
          image's volume covered | | volumes: ['store:/data'] | volumes./data manual
          covered by a tmpfs     | | tmpfs: [/data] | tmpfs./data manual
          covered by a parent    | | volumes_from: [peer] | volumes_from manual
          mount added            | | volumes: ['store:/v'] | volumes./v recreate
          hook                   | | post_start: [{command: x}] | post_start not-compared
          storage option         | | storage_opt: {size: 1G} | storage_opt.size recreate
          API socket             | | use_api_socket: true | environment.DOCKER_CONFIG recreate, volumes./var/run/docker.sock recreate, use_api_socket not-compared
          """)
  void verdicts(String why, String deployed, String declared, String expected) {
    assertThat(ComparisonFixture.summary(compare(deployed, declared)))
        .isEqualTo(LabEngine.isPodman() ? expected.replace(" update", " recreate") : expected);
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          mem_limit: 67108864                            | mem_limit         | 64m
          cpus: 0.53                                     | cpus              | 0.53
          stop_grace_period: 90s                         | stop_grace_period | 1m30s
          ports: ['8080:80', '[::1]:1-3:1-3/udp', '9']   | ports             | 9/tcp, 8080:80/tcp, [::1]:1-3:1-3/udp
          command: [sh, -c, 'echo "a"']                  | command           | sh -c 'echo "a"'
          network_mode: 'service:peer'                   | network_mode      | service:peer
          volumes: ['/srv:/v:ro,z']                      | volumes./v        | /srv (ro, z)
          secrets: [one]                                 | secrets.one       | (secret)
          """)
  void valuesReadAsInCompose(String part, String field, String text) {
    assertThat(compare(part, part))
        .filteredOn(row -> row.field().equals(field))
        .singleElement()
        .satisfies(row ->
            assertThat(List.of(row.desired().text(), row.actual().text())).containsOnly(text))
        .satisfies(row -> assertThat(row.origin().file()).hasFileName("compose.yaml"));
  }

  /** Hosts that the lab does not have are its own answers, edited as those hosts would differ. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          masked value          | environment: [K=abc] | {"/Config/Env": ["K=(secret)"]} | environment.K not-compared
          masked part           | environment: [K=a://u:pw@h] | {"/Config/Env": ["K=a://u:(secret)@h"]} | environment.K not-compared
          masked, rest differs  | environment: [K=a://u:pw@h] | {"/Config/Env": ["K=a://u:(secret)@other"]} | environment.K recreate
          masked, not declared  | | {"/Config/Env": ["K=(secret)"]} | environment.K recreate
          image gone            | | {"/Image": "sha256:0", "/ImageManifestDescriptor": null, "/Config/Env": ["K=v"]} | image recreate
          lone ulimit           | | {"alone": 1, "/HostConfig/Ulimits": [{"Name": "core"}]} | ulimits.core not-compared
          disproved ulimit      | | {"/HostConfig/Ulimits": [{"Name": "core"}]} | ulimits.core recreate
          lone log option       | | {"alone": 1, "/HostConfig/LogConfig/Config/tag": "x"} | logging.options.tag not-compared
          disproved log option  | | {"/HostConfig/LogConfig/Config/tag": "x"} | logging.options.tag recreate
          other driver's option | logging: {driver: local} | {"alone": 1, "/HostConfig/LogConfig/Config/tag": "x"} | logging.options.tag recreate
          lone shm size         | | {"alone": 1, "/HostConfig/ShmSize": 1} | shm_size not-compared
          lone ipc mode         | | {"alone": 1, "/HostConfig/IpcMode": "shareable"} | ipc not-compared
          no swap limits        | mem_limit: 64m, memswap_limit: 1g | {"info": {"SwapLimit": false}, "/HostConfig/MemorySwap": -1} | memswap_limit not-compared
          no cpuset support     | cpuset: '0' | {"info": {"CPUSet": false}, "/HostConfig/CpusetCpus": ""} | cpuset not-compared
          memory nodes          | | {"/HostConfig/CpusetMems": "0"} | cpuset_mems recreate
          volume driver         | | {"/HostConfig/VolumeDriver": "other"} | volume_driver recreate
          older Compose          | | {"/Name": "/PROJECT_a_1", "/NetworkSettings/Networks/PROJECT_default/Aliases": ["a", "0123456789ab"]} |
          lost alias            | | {"/NetworkSettings/Networks/PROJECT_default/Aliases": null} | networks.default.aliases recreate
          network re-created    | | {"/NetworkSettings/Networks/PROJECT_default/NetworkID": "0"} | networks.default recreate
          parent gone           | pid: 'service:peer' | {"/HostConfig/PidMode": "container:0"} | pid recreate
          Desktop prefix        | volumes: ['/srv:/v'] | {"info": {"OperatingSystem": "Docker Desktop"}, "/HostConfig/Binds": ["/host_mnt/srv:/v:rw"]} |
          same prefix on Linux  | volumes: ['/srv:/v'] | {"/HostConfig/Binds": ["/host_mnt/srv:/v:rw"]} | volumes./v manual
          Desktop label         | volumes: ['/srv:/v'] | {"/HostConfig/Binds": ["/x/docker-desktop-bind-mounts/0:/v"], "/Config/Labels": {"desktop.docker.io/binds/0/Source": "/srv", "desktop.docker.io/binds/0/Target": "/v"}} |
          Desktop, no label     | volumes: ['/srv:/v'] | {"/HostConfig/Binds": ["/x/docker-desktop-bind-mounts/0:/v"]} | volumes./v not-compared
          Podman                | cap_add: [CHOWN, SYS_TIME], volumes: ['/srv:/v'] | {"podman": 1, "/HostConfig/CapAdd": ["SYS_TIME"], "/Config/StopSignal": "15", "/Config/Volumes": null, "/Config/Env": ["container=podman"], "/HostConfig/NetworkMode": "bridge", "/HostConfig/PidsLimit": 2048, "/HostConfig/Binds": ["/srv:/v:rw,rprivate,rbind"]} |
          Podman's defaults     | | {"podman": 1, "info": {"LoggingDriver": ""}, "/Config/Image": "docker.io/lab/app:1", "/HostConfig/Ulimits": [{"Name": "RLIMIT_NPROC", "Soft": 9, "Hard": 9}], "/HostConfig/Annotations": {"io.container.manager": "libpod"}} |
          Podman, values dropped | | {"podman": 1, "/Config/Env": ["PATH=/x", "TERM=dumb"], "/HostConfig/Ulimits": [{"Name": "RLIMIT_CORE"}], "/HostConfig/OomScoreAdj": 5, "/HostConfig/SecurityOpt": ["no-new-privileges"]} | environment.PATH recreate, environment.TERM recreate, oom_score_adj recreate, ulimits.core recreate, security_opt recreate
          Podman's mount options | volumes: ['/srv:/v:ro'] | {"podman": 1, "/HostConfig/Binds": ["/srv:/v:ro,bind,private", "8149101b959992cdcae5242453bc24a1cc1806caa1210c5dbef3003b53527430:/data:rprivate,rw,nodev,exec,nosuid,rbind"]} |
          Podman, option hidden | volumes: ['/srv:/v:z'] | {"podman": 1, "/HostConfig/Binds": ["/srv:/v:rw,rbind"]} | volumes./v not-compared
          Podman, not read-only | volumes: ['/srv:/v:ro,z'] | {"podman": 1, "/HostConfig/Binds": ["/srv:/v:rw,rbind"]} | volumes./v recreate
          Podman picked a port  | ports: ['90'] | {"podman": 1, "/HostConfig/PortBindings": {"90/tcp": [{"HostIp": "0.0.0.0", "HostPort": "41917"}]}} |
          Podman, port was fixed | ports: ['90'] | {"podman": 1, "/HostConfig/PortBindings": {"90/tcp": [{"HostIp": "0.0.0.0", "HostPort": "90"}]}} | ports recreate
          Podman's process limit | | {"podman": 1, "/HostConfig/PidsLimit": 99} | pids_limit not-compared
          Podman, limit was set | | {"podman": 1, "/HostConfig/PidsLimit": 99, "/HostConfig/Annotations": {"io.podman.annotations.pids-limit": "99"}} | pids_limit recreate
          Podman's signal       | stop_signal: SIGRTMIN+4 | {"podman": 1, "/Config/StopSignal": "38"} |
          Podman's ALL          | cap_add: [ALL] | {"podman": 1, "/HostConfig/CapAdd": ["AUDIT_READ", "BLOCK_SUSPEND", "LEASE", "MAC_OVERRIDE", "SYS_ADMIN", "SYS_PACCT", "WAKE_ALARM"]} |
          Podman ignores these  | environment: [APP_VERSION], domainname: x, mem_limit: 8m, memswap_limit: -1 | {"podman": 1, "/Config/Env": ["APP_VERSION=1"], "/Config/Domainname": "", "/HostConfig/MemorySwap": 16777216} | environment.APP_VERSION not-compared, domainname not-compared, memswap_limit not-compared
          """)
  void otherHosts(String why, String part, String changes, String expected) throws IOException {
    LabEngine.assumeDocker("the edits are made to Docker's answers");
    DesiredStack stack = declare(part);
    Container real = bench.create(stack);
    JsonNode edits = Json.parse(changes.replace("PROJECT", bench.project));
    ObjectNode json = real.json().deepCopy();
    if (edits.has("podman")) {
      json.withObjectProperty("HostConfig").put("ShmSize", 65_536_000);
    }
    edits
        .propertyStream()
        .filter(edit -> edit.getKey().startsWith("/"))
        .forEach(edit -> JsonField.putAt(json, edit.getKey(), edit.getValue()));
    Container container = new Container(json);
    LiveHost read = bench.host(stack, real);
    Inventory lab = read.inventory();
    ObjectNode info = lab.info().deepCopy();
    edits.path("info").forEachEntry(info::set);
    List<Container> containers = edits.has("alone") ? List.of(container) : lab.containers();
    Inventory host =
        new Inventory(
            lab.apiVersion(),
            info,
            true,
            edits.has("podman"),
            containers,
            lab.networks(),
            List.of());

    ContainerComparer comparer =
        new ContainerComparer(
            stack, new LiveHost(host, read.images(), read.files()), bench.siblings(), Ignores.NONE);

    assertThat(
            ComparisonFixture.summary(
                comparer.compare(ComparisonFixture.subject(stack), container)))
        .isEqualTo(Objects.toString(expected, ""));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          memory past the old swap | mem_limit: 16m | mem_limit: 64m
          first memory limit       | | mem_limit: 64m
          swap back to its default | mem_limit: 16m, memswap_limit: -1 | mem_limit: 16m
          limits that can be unset | pids_limit: 9, restart: always |
          """)
  void anUpdateConverges(String why, String deployed, String declared) {
    LabEngine.assumeDocker("every change recreates");
    Container container = bench.create(declare(deployed));
    DesiredStack stack = declare(declared);

    ObjectNode update =
        bench.comparer(stack, container).update(ComparisonFixture.subject(stack), container);
    bench.engine.post(ApiPath.of("/containers/{}/update", container.id()), update);

    assertThat(ComparisonFixture.summary(bench.compare(stack, bench.inspect(container.id()))))
        .isEmpty();
  }

  @Test
  void aPlainServiceListsNoDefaults() {
    assertThat(compare(null, null))
        .extracting(FieldComparison::field)
        .containsExactly("image", "networks.default", "networks.default.aliases");
  }

  @Test
  void aMovedTagShowsBothIdsAndItsVolumeOutlivesTheImageThatAskedForIt() {
    String image = bench.project + ":moving";
    bench.sh("docker tag lab/app:1 " + image);
    DesiredStack stack = declare("image: '" + image + "'");
    Container old = bench.create(stack);
    try {
      bench.sh("tar -c .env | docker import -c 'CMD [\"x\"]' - " + image);
      List<FieldComparison> rows = bench.compare(stack, old);
      assertThat(ComparisonFixture.summary(rows)).isEqualTo("image recreate");
      assertThat(rows.getFirst().actual().text()).contains(old.imageId().substring(7, 19));
      assertThat(rows.getFirst().note()).contains("moved");

      Container replaced = bench.replace(stack, bench.replace(stack, old));

      assertThat(replaced.mounts().findValuesAsText("Name"))
          .hasSize(1)
          .isEqualTo(old.mounts().findValuesAsText("Name"));
      assertThat(ComparisonFixture.summary(bench.compare(stack, replaced))).isEmpty();
    } finally {
      bench.sh("docker rmi -f " + image);
    }
  }

  private static List<FieldComparison> compare(String deployed, String declared) {
    Container container = bench.create(declare(deployed));
    return bench.compare(declare(declared), container);
  }

  private static DesiredStack declare(String part) {
    return bench.declare(Stream.ofNullable(part).toList());
  }
}
