package dev.driftline.actual.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.transport.Engines;
import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.base.Json;
import dev.driftline.lab.ContainerdLab;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
@ExtendWith(ContainerdLab.class)
class DockerBuildTest {
  private final Lab lab = Lab.get();
  private final String image = lab.project("build");
  private final List<String> output = new CopyOnWriteArrayList<>();
  @TempDir Path folder;

  @AfterEach
  void clean() {
    lab.clean("h2", image);
    lab.sh("h2", "docker rmi -f %1$s %1$s:extra".formatted(image));
  }

  @Test
  void buildsOnTheHostOverSshWithTheFilesOptions() throws IOException {
    Files.writeString(
        folder.resolve("Custom"),
        """
        FROM lab/app:1 AS wanted
        ARG GREETING UNSET=default
        RUN echo "$GREETING $UNSET $(ulimit -n) $(grep -c 'named.example' /etc/hosts)" >/built
        FROM wanted
        RUN false
        """);
    ObjectNode build =
        build(
            """
            {"dockerfile":"Custom", "target":"wanted", "args":{"GREETING":"hi $there", "UNSET":null}, "labels":{"own":"a b"},
             "tags":["%s:extra"], "extra_hosts":["named.example=10.77.0.1"], "ulimits":{"nofile":{"soft":900,"hard":1000}},
             "shm_size":"67108864", "no_cache":true, "network":"default"}\
            """
                .formatted(image));

    run(lab.sshUrl("h2"), lab.computer(folder), build, () -> false);

    assertThat(lab.sh("h2", "docker run --rm " + image + ":extra cat /built"))
        .isEqualTo("hi $there default 900 1");
    assertThat(
            lab.sh(
                "h2",
                "docker inspect -f '{{.Config.Labels.own}},{{.Config.Labels.ours}}' " + image))
        .isEqualTo("a b,1");
    assertThat(lab.sh("h1", "docker images -q " + image)).isEmpty();
    assertThat(output).anyMatch(line -> line.contains("RUN echo"));
  }

  @Test
  void reportsAFailureWithoutTheValuesOfArguments() throws IOException {
    ObjectNode build =
        build("{\"args\":{\"TOKEN\":\"hunter22\"}}")
            .put(
                "dockerfile_inline",
                "FROM lab/app:1\nARG TOKEN\nRUN echo no luck with $TOKEN; false");

    assertThatThrownBy(() -> run(lab.url("h2"), lab.computer(folder), build, () -> false))
        .hasMessageContainingAll("failed", "no luck with ${TOKEN}")
        .hasMessageNotContaining("hunter22");
    assertThat(output).noneMatch(line -> line.contains("hunter22"));
  }

  @Test
  void canBeCancelled() throws IOException {
    ObjectNode build = build("{}").put("dockerfile_inline", "FROM lab/app:1\nRUN sleep 600");

    assertThatThrownBy(() ->
            run(
                lab.url("h2"),
                lab.computer(folder),
                build,
                () -> output.stream().anyMatch(line -> line.contains("sleep"))))
        .hasMessageContaining("cancelled");
    // The engine removes the step's container a moment later, which other tests must not see.
    lab.sh("h2", "while docker ps -a --no-trunc | grep -q 'sh -c .sleep 600'; do sleep 0.2; done");
  }

  @Test
  void withoutDockerGivesTheCommandButNoSecret() throws IOException {
    ObjectNode build =
        build(
            """
            {"args":{"TOKEN":"hunter22"}, "labels":{"key":"hunter22"}, "ssh":["default"], "platforms":["linux/arm64"], "privileged":true,
             "cache_to":["type=s3,secret_access_key=hunter22"], "secrets":[{"source":"npm","target":"rc"},{"source":"key"}],
             "additional_contexts":{"base":"service:base","lib":"https://me:hunter22@example.com/lib.git"}}\
            """);

    assertThatThrownBy(
            () -> run("ssh://h2", new Computer(Map.of(), folder, folder), build, () -> false))
        .hasMessageContainingAll(
            "DOCKER_HOST=ssh://h2 docker build --tag " + image,
            "--build-arg TOKEN=... --label key=... --label ours=1 --cache-to type=s3,...",
            "--ssh default --allow security.insecure --platform linux/arm64 --build-context base=docker-image://shop-base",
            "--secret id=rc,env=NPM_TOKEN --secret id=key,src=/keys/a " + folder)
        .hasMessageNotContaining("hunter22");
  }

  @Test
  void ignoresTheSameFilesAsDocker() throws IOException {
    List<String> pieces =
        List.of("a", "b", "b.x", "*", "**", "?", "[a-b]", "[^a]*", "*.x", "a*", ".", "**.x");
    lab.sh(
        "h2",
        folder,
        "for d in . a b a/a a/b b/a ab a/b/a; do mkdir -p $d; touch $d/c $d/b.x $d/aa; done");
    ObjectNode build = build("{}").put("dockerfile_inline", "FROM lab/app:1\nCOPY . /context");
    Random random = new Random(1);
    for (int round = 0; round < 5; round++) {
      StringBuilder rules = new StringBuilder(".d*\n");
      // Exceptions have no wildcards: Docker's older builder overlooks those in an ignored folder.
      for (int line = 0; line < 5; line++) {
        boolean exception = line % 2 == 1;
        rules
            .append(exception ? "!" : "")
            .append(
                random
                    .ints(2 + random.nextInt(2), 0, exception ? 3 : pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining("/")))
            .append('\n');
      }
      Path file = Files.writeString(folder.resolve(".dockerignore"), rules);
      run(lab.url("h2"), lab.computer(folder), build, () -> false);

      List<String> copied =
          lab.sh(
                  "h2",
                  "docker run --rm -w /context %1$s find . -type f | cut -c3-; docker rmi %1$s >&2"
                      .formatted(image))
              .lines()
              .toList();
      Map<String, String> listed = ContextFiles.list(folder, IgnoreRules.read(file));
      listed.values().removeIf("folder"::equals);
      assertThat(listed.keySet()).as(rules.toString()).containsExactlyInAnyOrderElementsOf(copied);
    }
  }

  private ObjectNode build(String json) throws IOException {
    return ((ObjectNode) Json.parse(json)).put("context", folder.toString());
  }

  private void run(String url, Computer computer, JsonNode build, BooleanSupplier cancelled)
      throws IOException {
    JsonNode project =
        Json.parse(
            """
            {"name":"shop", "secrets":{"npm":{"environment":"NPM_TOKEN","content":"hunter22"}, "key":{"file":"/keys/a"}}}\
            """);
    try (Engine engine = Engines.open(new HostAddress.Url(url, null), computer)) {
      new DockerBuild(engine, computer)
          .run(image, build, Map.of("ours", "1"), project, false, output::add, cancelled);
    }
  }
}
