package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.git.Repo;
import dev.driftline.desired.workspace.SourceAccess;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import dev.driftline.lab.SwarmLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The example in the docs, rendered by the real engines and deployed to a real swarm. */
@EngineTest
@ExtendWith(SwarmLab.class)
class TemplateExampleTest {
  private static final Path EXAMPLE = Path.of("docs/examples/swarm-template").toAbsolutePath();

  @TempDir Path home;

  @Test
  void rendersTheDeployBlockForEachHostFromGit() throws IOException {
    Lab lab = Lab.get();
    Repo repo = new Repo(home, "infra");
    String commit =
        repo.commit(
            "Example",
            "cp -r '"
                + EXAMPLE
                + "/shop' .; printf '%s=lab/app:1\\n' WEB_IMAGE WORKER_IMAGE >shop/images.env");
    String name = lab.project("shop");
    String workspace =
        Files.readString(EXAMPLE.resolve("driftline.yaml"))
            .replaceAll("ssh://.*", lab.url("h1"))
            .replace(
                "stacks:\n  shop:",
                "sources: {infra: {git: infra}}\nstacks:\n  shop:\n    source: infra\n    env_files: [images.env]\n    overrides: {staging: {project: "
                    + name
                    + "}}");
    StackId staging = new StackId("shop", "staging");

    JsonNode production = rendered(workspace);
    assertThat(Json.strings(production.at("/web/deploy/placement/constraints")))
        .containsExactly("node.role == worker", "node.labels.zone == dmz");
    assertThat(production.at("/web/deploy/update_config/parallelism").asInt()).isEqualTo(2);
    assertThat(production.at("/web/deploy/resources/limits/memory").asLong()).isEqualTo(256 << 20);
    assertThat(production.at("/worker/deploy/update_config/order").asText())
        .isEqualTo("stop-first");
    assertThat(
            rendered(workspace.replaceFirst("generate: .*", "").replace("# generate", "generate")))
        .isEqualTo(production);

    try (Fleet fleet = fleet(workspace)) {
      SyncOutcome outcome =
          fleet.apply(
              fleet.plan(Scope.of(staging), PlanOptions.SYNC).getFirst(), new RecordingListener());
      assertThat(outcome.succeeded())
          .as("%s %s", outcome.message(), outcome.after().findings())
          .isTrue();
    }
    assertThat(lab.sh("h1", "docker service inspect -f '{{json .Spec}}' " + name + "_web"))
        .contains("\"MemoryBytes\":134217728", commit)
        .doesNotContain("Constraints");

    repo.commit("More memory", "sed -i s/128M/192M/ shop/hosts/staging.yaml");
    try (Fleet fleet = fleet(workspace)) {
      StackReport report = fleet.read(Scope.of(staging)).stack(staging).orElseThrow();
      assertThat(report.findings())
          .filteredOn(Finding::isDrift)
          .singleElement()
          .extracting(Finding::message)
          .asString()
          .contains("The file moved on");
    }
    lab.sh("h1", "docker stack services -q " + name + " | xargs docker service rm");
  }

  private JsonNode rendered(String workspace) throws IOException {
    StackId production = new StackId("shop", "production");
    try (Fleet fleet = fleet(workspace)) {
      StackReport report = fleet.read(Scope.of(production)).stack(production).orElseThrow();
      assertThat(report.details().rendered()).as(GitStack.messages(report)).isNotNull();
      return report.details().rendered().masked().path("services");
    }
  }

  private Fleet fleet(String workspace) throws IOException {
    Map<String, String> environment = new HashMap<>(Lab.get().computer(home).environment());
    environment.put("DRIFTLINE_SETTLE_SECONDS", "1");
    Computer computer = new Computer(environment, home, home);
    Path file = Files.writeString(home.resolve("driftline.yaml"), workspace);
    return Fleets.live(
        Workspaces.read(file, computer, SourceAccess.of(computer, false).allowingCommands(true)),
        computer);
  }
}
