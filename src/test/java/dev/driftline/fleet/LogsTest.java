package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Background;
import dev.driftline.fleet.logs.LogLine;
import dev.driftline.fleet.logs.LogListener;
import dev.driftline.fleet.logs.LogQuery;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.lab.EngineProxy;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Eventually;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
public class LogsTest {
  private static final String COMPOSE =
      """
      services:
        web:
          image: lab/app:1
          entrypoint: [sh, -c, 'echo . >>/runs; n=$$(wc -l </runs); echo "first $$n with $$KEY"; [ $$n -ge 3 ] || exit 3; sleep 0.1; echo up >&2; exec sleep 999']
          restart: always
          stop_grace_period: 0s
          network_mode: none
          environment: {KEY: '${API_TOKEN}'}
      """;

  /** Follows a stack's logs until it is closed. */
  public static final class Followed implements LogListener, AutoCloseable {
    public final List<LogLine> lines = new CopyOnWriteArrayList<>();
    private final List<String> problems = new CopyOnWriteArrayList<>();
    private final CountDownLatch caughtUp = new CountDownLatch(1);
    private final Future<Boolean> following;

    public Followed(Fleet fleet, Scope scope) throws InterruptedException {
      following =
          Background.start(
              "logs",
              () -> {
                fleet.console().logs(new LogQuery(scope, "", LogQuery.USUAL_TAIL, true), this);
                return true;
              });
      assertThat(caughtUp.await(60, TimeUnit.SECONDS)).isTrue();
    }

    @Override
    public void line(LogLine line) {
      lines.add(line);
    }

    @Override
    public void caughtUp() {
      caughtUp.countDown();
    }

    @Override
    public void problem(String source, String why) {
      if (!why.isEmpty()) {
        problems.add(source + ": " + why);
      }
    }

    @Override
    public void close() {
      following.cancel(true);
      assertThat(problems).isEmpty();
    }
  }

  @Test
  void followsAStackFromBeforeItRunsThroughCrashesAndAReplacementWithANewSecret(@TempDir Path home)
      throws InterruptedException {
    try (TestStack stack =
            new TestStack(home, COMPOSE).write(".env", "API_TOKEN=battery-staple\n");
        Fleet fleet = stack.fleet();
        Followed log = new Followed(fleet, stack.scope())) {
      stack.up();
      Eventually.holds("it stays up", () -> log.lines.size() >= 4);
      stack
          .edit("first", "second")
          .edit("-ge 3", "-ge 1")
          .write(".env", "API_TOKEN=another-staple\n")
          .assertSyncs();
      Eventually.holds("its replacement is up", () -> log.lines.size() >= 6);

      assertThat(log.lines)
          .extracting(line -> (line.error() ? "! " : "") + line.text())
          .containsExactly(
              "first 1 with (secret)",
              "first 2 with (secret)",
              "first 3 with (secret)",
              "! up",
              "second 1 with (secret)",
              "! up");
      assertThat(log.lines)
          .extracting(LogLine::source)
          .containsOnly(new LogLine.Source("h1", "web", stack.name + "-web-1"));
    }
  }

  @Test
  void catchesUpOnWhatWasPrintedWhileTheHostWasLost(@TempDir Path home)
      throws IOException, InterruptedException {
    try (TestStack stack =
            new TestStack(
                    home,
                    "services: {a: {image: 'lab/app:1', network_mode: none, stop_grace_period: 0s, entrypoint: [sh, -c, 'echo before; exec sleep 999']}}")
                .up();
        EngineProxy proxy = new EngineProxy("h1");
        Fleet fleet = stack.fleetAt(stack.computer(), proxy.url());
        Followed log = new Followed(fleet, stack.scope())) {
      Eventually.holds("it prints", () -> log.lines.size() == 1);
      proxy.follow(_ -> {}).cutConnections();
      Eventually.holds(
          "the loss is told",
          () -> log.problems.stream().anyMatch(problem -> problem.contains("does not answer")));
      stack.sh("docker exec $P-a-1 sh -c 'echo meanwhile >/proc/1/fd/1'");
      proxy.follow(EngineProxy.Exchange::pass);
      Eventually.holds("it catches up", () -> log.lines.size() > 1);

      assertThat(log.lines).extracting(LogLine::text).containsExactly("before", "meanwhile");
      log.problems.clear();
    }
  }

  @Test
  void aFileSecretStaysMaskedWhileTheStackDoesNotLoad(@TempDir Path home)
      throws InterruptedException {
    String compose =
        """
        services: {a: {image: 'lab/app:1', network_mode: none, secrets: [db], command: [sh, -c, 'echo "I have $$(cat /run/secrets/db)"; trap exit TERM; sleep 999 & wait']}}
        secrets: {db: {file: db.txt}}
        """;
    try (TestStack stack =
            new TestStack(home, compose)
                .write("db.txt", "orangetree")
                .up()
                .write("compose.yaml", "services: [");
        Fleet fleet = stack.fleet();
        Followed log = new Followed(fleet, stack.scope())) {
      Eventually.holds("it prints", () -> !log.lines.isEmpty());

      assertThat(log.lines.getFirst().text()).startsWith("I have").doesNotContain("orangetree");
    }
  }
}
