package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Compose does around a new container that no attribute of the file shows. */
@EngineTest
class AsComposeTest {
  @TempDir Path home;

  @Test
  void aNewContainerGetsTheClientsProxiesUnderItsOwnVariables() {
    String compose =
        "services: {a: {image: 'lab/app:1', network_mode: none, environment: {NO_PROXY: own, V: one}}}";
    try (TestStack stack = new TestStack(home, compose)) {
      String config =
          "{\"proxies\": {\"default\": {\"httpProxy\": \"http://other\"}, \"%s\": {\"httpProxy\": \"%s\", \"noProxy\": \"none\"}}}";
      stack.write("../.docker/config.json", config.formatted(stack.lab.url("h1"), "http://first"));
      stack.sh("DOCKER_CONFIG=../.docker docker-compose up -d");
      List<String> composes = variables(stack);
      stack.sh("docker rm -fv $P-a-1");

      stack.assertSyncs();
      assertThat(variables(stack))
          .containsExactlyInAnyOrderElementsOf(composes)
          .contains("http_proxy=http://first", "NO_PROXY=own");

      stack.write(
          "../.docker/config.json", config.formatted(stack.lab.url("h1"), "me:planted@second"));
      assertThat(stack.steps(PlanOptions.SYNC)).isEmpty();
      assertThat(stack.edit("V: one", "V: two").plan(PlanOptions.SYNC).cautions())
          .singleElement(InstanceOfAssertFactories.STRING)
          .contains("a gets HTTP_PROXY=(secret)@second", "It has http://first now")
          .doesNotContain("planted");
      stack.assertSyncs();
      assertThat(variables(stack))
          .contains("HTTP_PROXY=me:planted@second", "no_proxy=none")
          .noneMatch(each -> each.contains("first"));
    }
  }

  @Test
  void aReplacementKeepsWhatAProviderGave() {
    String compose =
        "services:\n  a: {image: 'lab/app:1', network_mode: none, environment: {V: one, DB_URL: given}}\n";
    try (TestStack stack = new TestStack(home, compose).up()) {
      stack
          .edit(
              "V: one, DB_URL: given}}",
              "V: two}, depends_on: [db]}\n  db: {provider: {type: cloud}}")
          .assertSyncs();

      assertThat(variables(stack)).contains("V=two", "DB_URL=given");
      assertThat(stack.status().findings())
          .anyMatch(finding -> finding.message().contains("\"db\" is not compared"));
    }
  }

  @Test
  void anImageThatCanBeBuiltIsPulledIfItsRegistryHasIt() {
    String compose =
        """
        x-app: &app {build: ., network_mode: none, stop_grace_period: 0s}
        services:
          a: {<<: *app, image: 'REGISTRY/@P-pushed'}
          b: {<<: *app, image: 'REGISTRY/@P-absent'}
        """;
    try (TestStack stack = new TestStack(home, compose.replace("REGISTRY", Lab.REGISTRY))) {
      stack.write("Dockerfile", "FROM lab/app:1\nENV APP_VERSION=built");
      stack.sh(
          "i="
              + Lab.REGISTRY
              + "/$P-pushed; docker tag lab/app:2 $i; docker push -q $i; docker rmi $i");

      stack.assertSyncs();

      assertThat(variables(stack)).contains("APP_VERSION=2");
      assertThat(stack.inspect("b-1", "{{.Config.Env}}")).contains("APP_VERSION=built");
      assertThat(stack.steps(PlanOptions.SYNC)).isEmpty();
      stack.sh("docker rm -fv $P-a-1 $P-b-1; docker rmi " + Lab.REGISTRY + "/$P-{pushed,absent}");
    }
  }

  private static List<String> variables(TestStack stack) {
    return stack.inspect("a-1", "{{join .Config.Env \"\\n\"}}").lines().toList();
  }
}
