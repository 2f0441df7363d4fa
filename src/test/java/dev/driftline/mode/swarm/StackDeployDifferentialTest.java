package dev.driftline.mode.swarm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.report.swarm.PlacementReport;
import dev.driftline.drift.report.swarm.PlacementReport.Filter;
import dev.driftline.drift.report.swarm.SwarmServiceReport;
import dev.driftline.drift.report.swarm.TaskReport;
import dev.driftline.fleet.TestStack;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import dev.driftline.lab.LabEngine;
import dev.driftline.lab.SwarmLab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * The real {@code docker stack deploy}, {@code docker service update} and scheduler are the oracle.
 */
@EngineTest
@ExtendWith(SwarmLab.class)
class StackDeployDifferentialTest {
  /** The flags of {@code docker service update}, and the field that each must be reported as. */
  private static final String UPDATES =
      """
      --args 'sleep 5'                          | command
      --cap-add NET_RAW                         | cap_add
      --cap-drop KILL                           | cap_drop
      --config-add source=$P-extra,target=/x    | configs./x
      --config-rm ${P}_page                     | configs./page
      --constraint-add node.role==worker        | deploy.placement.constraints
      --container-label-add a=b                 | labels.a
      --credential-spec file://spec.json        | credential_spec
      --dns-add 10.0.0.9                        | dns
      --dns-option-add ndots:2                  | dns_opt
      --dns-search-add example.com              | dns_search
      --endpoint-mode dnsrr                     | deploy.endpoint_mode
      --entrypoint /bin/sh                      | entrypoint
      --env-add MODE=debug                      | environment.MODE
      --env-rm MODE                             | environment.MODE
      --generic-resource-add SSD=1              | deploy.resources.reservations.generic_resources
      --group-add 50                            | group_add
      --health-cmd true                         | healthcheck.test
      --health-interval 9s                      | healthcheck.interval
      --health-retries 9                        | healthcheck.retries
      --health-start-period 9s                  | healthcheck.start_period
      --health-timeout 9s                       | healthcheck.timeout
      --host-add db:10.0.0.9                    | extra_hosts
      --hostname other                          | hostname
      --image lab/app:2 --no-resolve-image      | image
      --init                                    | init
      --isolation process                       | isolation
      --label-add a=b                           | deploy.labels.a
      --limit-cpu 0.5                           | cpus
      --limit-memory 64m                        | mem_limit
      --limit-pids 50                           | pids_limit
      --log-driver local                        | logging.driver
      --mount-add type=tmpfs,target=/t          | volumes./t
      --mount-rm /store                         | volumes./store
      --network-add $P-extra                    | networks.@P-extra
      --no-healthcheck                          | healthcheck.test
      --oom-score-adj 5                         | oom_score_adj
      --placement-pref-add spread=node.labels.a | deploy.placement.preferences
      --publish-add 24200:80                    | ports
      --read-only                               | read_only
      --replicas 1                              | deploy.replicas
      --replicas-max-per-node 1                 | deploy.placement.max_replicas_per_node
      --reserve-cpu 0.1                         | deploy.resources.reservations.cpus
      --reserve-memory 8m                       | mem_reservation
      --restart-condition none                  | restart
      --restart-delay 1s                        | restart
      --restart-max-attempts 2                  | restart
      --restart-window 1m                       | restart
      --rollback-delay 1s                       | deploy.rollback_config.delay
      --rollback-failure-action continue        | deploy.rollback_config.failure_action
      --rollback-max-failure-ratio 0.1          | deploy.rollback_config.max_failure_ratio
      --rollback-monitor 9s                     | deploy.rollback_config.monitor
      --rollback-order start-first              | deploy.rollback_config.order
      --rollback-parallelism 2                  | deploy.rollback_config.parallelism
      --secret-add source=$P-extra,target=x     | secrets./run/secrets/x
      --stop-grace-period 1s                    | stop_grace_period
      --stop-signal SIGHUP                      | stop_signal
      --sysctl-add net.core.somaxconn=9         | sysctls.net.core.somaxconn
      --tty                                     | tty
      --ulimit-add nofile=9                     | ulimits.nofile
      --update-delay 1s                         | deploy.update_config.delay
      --update-failure-action continue          | deploy.update_config.failure_action
      --update-max-failure-ratio 0.1            | deploy.update_config.max_failure_ratio
      --update-monitor 9s                       | deploy.update_config.monitor
      --update-order start-first                | deploy.update_config.order
      --update-parallelism 0                    | deploy.update_config.parallelism
      --user nobody                             | user
      --workdir /data                           | working_dir
      --force                                   |
      --restart-condition any                   |
      --stop-grace-period 10s                   |
      --update-parallelism 1                    |
      """;

  private static final Map<Filter, String> SCHEDULER_WORDS =
      Map.of(
          Filter.READINESS, "not available for new tasks",
          Filter.RESOURCES, "insufficient resources",
          Filter.PLUGINS, "missing plugin",
          Filter.CONSTRAINTS, "scheduling constraints not satisfied",
          Filter.PLATFORM, "unsupported platform",
          Filter.HOST_PORTS, "host-mode port already in use",
          Filter.REPLICAS_PER_NODE, "max replicas per node limit exceed");

  @TempDir Path home;

  @Test
  void whatDockerDeploysIsInSyncAndDriftlineDeploysTheSame() throws IOException {
    String file =
        new String(getClass().getResourceAsStream("every-key.yaml").readAllBytes(), UTF_8);
    TestStack stack =
        SwarmStacks.of(
                home, LabEngine.speaks(45) ? file : file.replace(", volume: {subpath: part}", ""))
            .write("vars.env", "QUOTED=\"kept\"\nDOLLAR=$A\nA=loses\n")
            .write("page.txt", "page\n")
            .write("key.txt", "not-a-real-key\n");
    stack.sh(
        "docker network create -d overlay $P-outside; docker config create $P-theirs page.txt");
    StackReport deployed = SwarmStacks.deployed(stack).status();
    assertThat(deployed.findings()).noneMatch(Finding::isDrift);
    assertThat(deployed.sync()).isEqualTo(SyncState.IN_SYNC);
    Map<String, JsonNode> dockers = objects(stack);

    stack.sh(
        "docker stack rm $P; while docker network ls -q -f label=com.docker.stack.namespace=$P | grep -q .; do sleep 0.3; done");
    assertThat(stack.status().sync()).isEqualTo(SyncState.MISSING);
    // The file keeps its global service off every node, so that none of its tasks has to start.
    SyncOutcome outcome = stack.sync();
    assertThat(outcome.message())
        .startsWith(stack.name + "_everywhere is global, and no node qualifies");
    assertThat(outcome.after().sync()).isEqualTo(SyncState.IN_SYNC);

    assertThat(dockers).hasSize(15);
    Map<String, JsonNode> ours = objects(stack);
    assertThat(ours.keySet()).isEqualTo(dockers.keySet());
    dockers.forEach((name, spec) -> assertThat(ours.get(name)).as(name).isEqualTo(spec));
  }

  @Test
  void eachServiceUpdateIsOneFieldAndOneSyncUndoesThemAll() {
    List<String[]> rows =
        UPDATES
            .lines()
            .filter(line -> LabEngine.speaks(46) || !line.startsWith("--oom-score-adj"))
            .map(line -> line.split("\\|", -1))
            .toList();
    StringBuilder compose =
        new StringBuilder(
            "volumes: {store: {}}\nconfigs: {page: {file: compose.yaml}}\nservices:\n");
    StringBuilder script =
        new StringBuilder(
            "docker network create -d overlay $P-extra; docker config create $P-extra compose.yaml; docker secret create $P-extra compose.yaml\n");
    for (int i = 0; i < rows.size(); i++) {
      compose.append(
          "  s%d: {image: 'lab/app:1', environment: {MODE: safe}, volumes: ['store:/store'], configs: [page], deploy: {replicas: 0}}\n"
              .formatted(i));
      script.append("docker service update -d %s ${P}_s%d\n".formatted(rows.get(i)[0], i));
    }
    TestStack stack = SwarmStacks.deployed(SwarmStacks.of(home, compose.toString()));
    stack.sh(script.toString());

    StackReport report = stack.status();
    for (int i = 0; i < rows.size(); i++) {
      assertThat(
              report.findingsOf("s" + i).stream()
                  .filter(Finding::isDrift)
                  .map(Finding::field)
                  .collect(Collectors.joining(" ")))
          .as(rows.get(i)[0].strip())
          .isEqualTo(rows.get(i)[1].strip().replace("@P", stack.name));
    }
    assertThat(stack.steps(PlanOptions.SYNC))
        .hasSize((int) rows.stream().filter(row -> !row[1].isBlank()).count());
    stack.assertSyncs();
  }

  @Test
  void aPlanPredictsWhatTheSchedulerDoesUnderEachFilter() {
    LabEngine.assumeApi(42, "Importing an image for another architecture");
    TestStack stack =
        SwarmStacks.of(
            home,
            """
            x-app: &app {image: "lab/app:1"}
            services:
              readiness: {<<: *app, deploy: {placement: {constraints: [node.hostname == h3]}}}
              memory: {<<: *app, deploy: {resources: {reservations: {memory: 900t}}}}
              cpus: {<<: *app, deploy: {resources: {reservations: {cpus: "4000"}}}}
              gpus: {<<: *app, deploy: {replicas: 3, resources: {reservations: {generic_resources: [{discrete_resource_spec: {kind: NVIDIA-GPU, value: 1}}]}}}}
              volume: {<<: *app, volumes: ["remote:/v"]}
              logs: {<<: *app, logging: {driver: loki}}
              arch: {<<: *app, deploy: {placement: {constraints: [node.platform.arch == amd64]}}}
              unknown: {<<: *app, deploy: {placement: {constraints: [node.colour != red]}}}
              range: {<<: *app, deploy: {placement: {constraints: [node.ip == 10.77.0.2/31, NODE.ROLE != Manager]}}}
              platform: {image: "%s/@P:1"}
              ports: {<<: *app, ports: [{target: 80, published: 24300, mode: host}], deploy: {replicas: 3}}
              spread: {<<: *app, deploy: {replicas: 3, placement: {max_replicas_per_node: 1}}}
              global: {<<: *app, deploy: {mode: global, placement: {constraints: [node.role == worker]}}}
            volumes: {remote: {driver: rexray}}
            """
                .formatted(Lab.REGISTRY));
    stack.sh(
        """
        docker import --platform linux/s390x '%s/rootfs.tar' %2$s/$P:1; docker push %2$s/$P:1; docker rmi %2$s/$P:1
        docker node update --availability pause h3
        """
            .formatted(stack.lab.folder(), Lab.REGISTRY));
    try {
      Map<String, PlacementReport> predicted = stack.plan(PlanOptions.SYNC).placements();
      stack.sh("docker stack deploy -d -c compose.yaml $P");
      StackReport real =
          SwarmStacks.await(
              stack,
              report ->
                  report.services().stream()
                      .map(ServiceReport::swarm)
                      .allMatch(
                          service -> service.up() + unplaced(service).size() == service.wanted()));

      Set<Filter> rejecting = EnumSet.noneOf(Filter.class);
      predicted.forEach((name, prediction) -> {
        SwarmServiceReport service = SwarmStacks.service(real, name).swarm();
        assertThat(prediction.placeable()).as(name).isEqualTo(service.up());
        assertThat(prediction.wanted()).as(name).isEqualTo(service.wanted());
        for (TaskReport task : unplaced(service)) {
          Set<Filter> named =
              SCHEDULER_WORDS.keySet().stream()
                  .filter(filter -> task.error().contains(SCHEDULER_WORDS.get(filter)))
                  .collect(Collectors.toSet());
          // The scheduler words only the nodes that it tried after its last success.
          assertThat(rejections(prediction))
              .as(name)
              .containsAll(named)
              .isEqualTo(rejections(service.placement()));
          assertThat(service.up() > 0 || named.equals(rejections(prediction)))
              .as("%s: %s", name, task.error())
              .isTrue();
          rejecting.addAll(named);
        }
      });
      assertThat(predicted).hasSize(13);
      assertThat(rejecting).containsExactlyInAnyOrder(Filter.values());
      assertThat(SwarmStacks.messages(real, "platform"))
          .contains("wants linux/s390x, node reports linux/");
      assertThat(SwarmStacks.messages(real, "gpus"))
          .contains("On h2: wants 1 NVIDIA-GPU, node has 0 of 2 unreserved.");
      assertThat(real.sync()).isEqualTo(SyncState.IN_SYNC);
    } finally {
      stack.sh(
          "docker node update --availability active h3; docker stack services -q $P | xargs -r docker service rm");
    }
  }

  private static List<TaskReport> unplaced(SwarmServiceReport service) {
    return service.tasks().stream()
        .filter(task -> task.phase() == TaskReport.Phase.PENDING && !task.error().isEmpty())
        .toList();
  }

  private static Set<Filter> rejections(PlacementReport placement) {
    return placement.nodes().stream()
        .flatMap(node -> node.rejection().stream())
        .map(PlacementReport.Check::filter)
        .collect(Collectors.toSet());
  }

  /** What the manager holds of the stack, without IDs, Driftline's labels and idle order. */
  private static Map<String, JsonNode> objects(TestStack stack) throws IOException {
    String text =
        stack.sh(
            """
            for type in service config secret network; do
              docker $type ls -q -f label=com.docker.stack.namespace=$P | xargs docker $type inspect -f '{{json .}}'
            done\
            """);
    for (String line :
        stack
            .sh(
                "docker network ls --no-trunc --format '{{.ID}} {{.Name}}'; docker config ls --format '{{.ID}} {{.Name}}'; docker secret ls --format '{{.ID}} {{.Name}}'")
            .lines()
            .toList()) {
      text =
          text.replace(line.substring(0, line.indexOf(' ')), line.substring(line.indexOf(' ') + 1));
    }
    text = text.replace("\"/store/\"", "\"/store\""); // one path, which only Driftline tidies
    Map<String, JsonNode> objects = new TreeMap<>();
    for (String line : text.lines().toList()) {
      JsonNode object = Json.parse(line);
      ObjectNode spec = (ObjectNode) (object.has("Spec") ? object.path("Spec") : object);
      spec.remove(List.of("Id", "Created", "Containers", "Peers", "Status"));
      spec.withObject("/Labels")
          .properties()
          .removeIf(label -> label.getKey().startsWith("dev.driftline."));
      if (!object.has("Spec")) {
        spec.withObject("/Options").remove("com.docker.network.driver.overlay.vxlanid_list");
        if (!spec.path("Internal").asBoolean()) {
          spec.withObject("/IPAM").remove("Config"); // the manager chose it
        }
      }
      for (String list : List.of("Ports", "Secrets", "Configs")) {
        if (spec.findValue(list) instanceof ArrayNode items) {
          List<JsonNode> sorted =
              items.valueStream().sorted(Comparator.comparing(Json::compact)).toList();
          items.removeAll().addAll(sorted);
        }
      }
      objects.put(spec.path("Name").asText(), spec);
    }
    return objects;
  }
}
