package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.files.HelperShell;
import dev.driftline.base.DriftlineException;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.survey.NameRow;
import dev.driftline.drift.survey.NetworkNames;
import dev.driftline.drift.survey.ProbeResult;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
class NamesTest {
  private static final String QUICK = "image: lab/app:1, stop_grace_period: 0s";
  @TempDir Path home;

  @Test
  void computedNamesAreWhatTheEmbeddedResolverAnswers() {
    try (TestStack stack =
            new TestStack(
                home,
                """
                services:
                  web: {%1$s, scale: 2, hostname: front, networks: {default: {aliases: [Shop.example]}, back: }}
                  db: {%1$s, container_name: @P-store, networks: [back]}
                  bare: {image: "@P:1", networks: [default, back], stop_grace_period: 0s}
                networks: {back: {enable_ipv6: true, ipam: {config: [{subnet: "fd00:6::/64"}]}}}
                """
                    .formatted(QUICK));
        Fleet fleet = stack.fleet()) {
      stack.sh(
          "mkdir root; cp $(command -v busybox) root/sleep; tar -C root -c . | docker import -c 'CMD [\"/sleep\", \"999\"]' - $P:1");
      try {
        stack.up();
        String before = stack.sh("docker ps -aq; docker images -aq | sort");
        NetworkNames.Client noShell = new NetworkNames.Client("h1", stack.name + "-bare-1");

        List<ProbeResult> all = fleet.survey().probe(noShell, List.of());
        assertThat(all)
            .extracting(ProbeResult::name)
            .contains(
                "web", "db", "front", "shop.example", stack.name + "-store", stack.name + "-web-2");
        assertThat(all)
            .allSatisfy(result ->
                assertThat(result.outcome())
                    .as("%s", result)
                    .isEqualTo(ProbeResult.Outcome.MATCHES));

        List<ProbeResult> chosen =
            fleet
                .survey()
                .probe(
                    noShell,
                    List.of("DB." + stack.name + "_back", "db." + stack.name + "_default"));
        assertThat(chosen)
            .extracting(ProbeResult::outcome)
            .containsExactly(ProbeResult.Outcome.MATCHES, ProbeResult.Outcome.UNRESOLVED);
        assertThat(String.join(" ", chosen.getFirst().answer()))
            .isEqualTo(
                stack.inspect(
                    "store",
                    "{{range .NetworkSettings.Networks}}{{.IPAddress}} {{.GlobalIPv6Address}}{{end}}"));
        assertThat(row(fleet, stack.name + "_default", "web").holders()).hasSize(2);
        assertThat(dns(stack)).isEmpty();

        try (Engine engine = stack.lab.engine("h1")) {
          assertThatThrownBy(
                  () -> HelperShell.inNetworkOf(engine, stack.name + "-absent").run("true"))
              .isInstanceOf(DriftlineException.class);
        }
        assertThat(stack.sh("docker ps -aq; docker images -aq | sort")).isEqualTo(before);
      } finally {
        stack.sh("docker rm -f $P-bare-1; docker rmi $P:1");
      }
    }
  }

  @Test
  void thePlanWarnsOfANameThatAnotherStackHoldsAndStatusThenReportsIt() {
    try (TestStack stack =
            new TestStack(
                home,
                """
                services: {db: {%s, networks: [proxy]}}
                networks: {proxy: {external: true, name: @P-proxy}}
                """
                    .formatted(QUICK));
        Fleet fleet = stack.fleet()) {
      stack.sh(
          "docker network create $P-proxy; mkdir rival; cp compose.yaml rival; cd rival; docker-compose -p $P-rival up -d");
      assertThat(stack.plan(PlanOptions.SYNC).cautions())
          .singleElement()
          .asString()
          .contains(
              "name db on network " + stack.name + "-proxy",
              stack.name + "-rival/db already answers");
      stack.assertSyncs();
      assertThat(dns(stack))
          .singleElement()
          .asString()
          .startsWith("WARNING db")
          .contains("also answered by " + stack.name + "-rival/db");
      assertThat(stack.plan(PlanOptions.SYNC).cautions()).isEmpty();
      assertThat(row(fleet, stack.name + "-proxy", "db").state())
          .isEqualTo(NameRow.State.CONTESTED);

      stack.write(
          "compose.yaml",
          """
          services:
            db: {%1$s}
            web: {%1$s, networks: [default, proxy], environment: {DB_HOST: db}}
          networks: {proxy: {external: true, name: @P-proxy}}
          """
              .formatted(QUICK));
      assertThat(dns(stack))
          .anySatisfy(finding ->
              assertThat(finding)
                  .startsWith("WARNING web")
                  .contains("db may lead to " + stack.name + "-rival/db"));
    }
  }

  @Test
  void reportsNamesThatLeadNowhereButNotThoseOfAFinishedJob() {
    try (TestStack stack =
            new TestStack(
                home,
                """
                services:
                  web:
                    image: lab/app:1
                    environment: {CACHE_URL: "redis://app:CANARY-1@cache:6379", DRIVER: queue, API_HOST: api}
                  api: {%1$s, networks: {default: {aliases: [old]}}}
                  cache: {%1$s, networks: [back]}
                  queue: {%1$s, networks: [back]}
                  job: {%1$s, command: ["true"], restart: "no"}
                networks: {back: }
                """
                    .formatted(QUICK));
        Fleet fleet = stack.fleet()) {
      stack.up().edit("[old]", "[old, new]").sh("docker wait $P-job-1; docker kill $P-queue-1");
      assertThat(dns(stack))
          .containsExactlyInAnyOrder(
              "WARNING web CACHE_URL points at cache, but the two share no network, so the name will not resolve.",
              "WARNING api Nothing answers to new on network " + stack.name + "_default.",
              "WARNING queue Nothing answers to queue on network " + stack.name + "_back.");
      assertThat(row(fleet, stack.name + "_default", "job").state()).isEqualTo(NameRow.State.IDLE);
      assertThat(
              fleet
                  .survey()
                  .probe(
                      new NetworkNames.Client("h1", stack.name + "-web-1"),
                      List.of("old", "new", "cache")))
          .extracting(ProbeResult::outcome)
          .containsExactly(
              ProbeResult.Outcome.MATCHES,
              ProbeResult.Outcome.UNRESOLVED,
              ProbeResult.Outcome.UNRESOLVED);
    }
  }

  private static List<String> dns(TestStack stack) {
    return stack.status().findings().stream()
        .filter(finding -> finding.kind() == Kind.DNS)
        .map(finding -> finding.level() + " " + finding.service() + " " + finding.message())
        .toList();
  }

  static NameRow row(Fleet fleet, String network, String name) {
    return fleet.survey().names(Set.of()).networks().stream()
        .filter(each -> each.name().equals(network))
        .flatMap(each -> each.names().stream())
        .filter(row -> row.isCalled(name))
        .findFirst()
        .orElseThrow();
  }
}
