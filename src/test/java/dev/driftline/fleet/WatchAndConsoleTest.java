package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.actual.watch.WatchListener;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.survey.NetworkNames;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.lab.EngineTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EngineTest
class WatchAndConsoleTest {
  private static final String COMPOSE =
      """
      services:
        web:
          image: lab/app:1
          entrypoint: [sh, -c, 'echo "login with $$DB_PASSWORD and $$PLAIN"; exec sleep 999']
          stop_grace_period: 0s
          environment: {DB_PASSWORD: correct-horse, PLAIN: '${API_TOKEN}'}
          volumes: ['data:/data']
      volumes: {data: {}}
      """;

  private final BlockingQueue<String> told = new LinkedBlockingQueue<>();
  private TestStack stack;
  private StackId id;

  @BeforeEach
  void deploy(@TempDir Path home) {
    stack = new TestStack(home, COMPOSE).write(".env", "API_TOKEN=battery-staple\n").up();
    id = new StackId(stack.name, "h1");
  }

  @AfterEach
  void clean() {
    stack.close();
  }

  @Test
  void lookingRaisesNothingAndChangesDo() throws InterruptedException {
    try (Fleet fleet = stack.fleet()) {
      fleet.watch(listener());
      fleet.read(Scope.ALL);
      assertThat(next()).isEqualTo("following h1");
      for (String late = ""; late != null; late = told.poll(3, TimeUnit.SECONDS)) {
        assertThat(late).doesNotStartWith("lost"); // the first round may reach back to the deploy
      }

      stack.sh("docker exec $P-web-1 true; docker cp $P-web-1:/etc/hostname - >/dev/null");
      fleet.survey().probe(new NetworkNames.Client("h1", stack.name + "-web-1"), List.of("web"));
      assertThat(told.poll(1, TimeUnit.SECONDS)).isNull();

      stack.write(".env", "API_TOKEN=another-token\n");
      assertThat(next()).isEqualTo("changed h1");
      stack.sh("docker update --cpu-shares 512 $P-web-1");
      assertThat(next()).isEqualTo("changed h1");
    }
  }

  @Test
  void inspectIsMaskedAndAContainerStopsAndStarts() {
    try (Fleet fleet = stack.fleet()) {
      List<String> web = List.of(stack.inspect("web-1", "{{.Id}}"));

      assertThat(Json.pretty(fleet.console().inspect(id, Console.Item.CONTAINER, web.getFirst())))
          .contains("DB_PASSWORD=(secret)", "PLAIN=(secret)", "lab/app:1")
          .doesNotContain("correct-horse", "battery-staple");

      fleet.console().power("h1", web, Console.Power.STOP);

      assertThat(stack.inspect("web-1", "{{.State.Status}}")).isEqualTo("exited");
      fleet.console().power("h1", web, Console.Power.START);
      assertThat(stack.inspect("web-1", "{{.State.Status}}")).isEqualTo("running");
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          the host itself     | h1: {url: '@U', read_only: true}
          another name for it | h1: '@U', prod: {url: '@U', read_only: true}
          """)
  void aReadOnlyHostCanBePlannedForButNotChanged(String name, String hosts) throws IOException {
    Path file = stack.edit("correct-horse", "another-horse").workspaceFile();
    String url = stack.lab.url("h1");
    Files.writeString(
        file, Files.readString(file).replace("h1: '" + url + "'", hosts.replace("@U", url)));
    String before = stack.inspect("web-1", "{{.Id}} {{.State.StartedAt}}");

    try (Fleet fleet = Fleets.live(Workspaces.read(file, stack.computer()), stack.computer())) {
      Plan plan = fleet.plan(stack.scope(), PlanOptions.SYNC).getFirst();
      String web = stack.name + "-web-1";

      assertThatThrownBy(() -> fleet.apply(plan, new RecordingListener()))
          .hasMessageContaining("is read-only");
      assertThatThrownBy(() -> fleet.console().power("h1", List.of(web), Console.Power.RESTART))
          .hasMessageContaining("is read-only");
      assertThatThrownBy(() -> fleet.survey().usage().cleanup().apply("h1", List.of(), null))
          .hasMessageContaining("is read-only");
      assertThatThrownBy(() -> fleet.console().shellCommand("h1", web))
          .hasMessageContaining("is read-only");
      assertThatThrownBy(() -> fleet.survey().probe(new NetworkNames.Client("h1", web), List.of()))
          .hasMessageContaining("is read-only");
    }
    assertThat(stack.inspect("web-1", "{{.Id}} {{.State.StartedAt}}")).isEqualTo(before);
  }

  private String next() throws InterruptedException {
    return told.poll(60, TimeUnit.SECONDS);
  }

  private WatchListener listener() {
    AtomicBoolean first = new AtomicBoolean(true);
    return new WatchListener() {
      @Override
      public void changed(String host) {
        told.add("changed " + host);
      }

      @Override
      public void following(String host) {
        if (first.getAndSet(false)) {
          told.add("following " + host);
        }
      }

      @Override
      public void lost(String host, Instant lastHeard) {
        told.add("lost " + host);
      }
    };
  }
}
