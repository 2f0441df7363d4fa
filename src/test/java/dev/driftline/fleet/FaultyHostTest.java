package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Background;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineProxy;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Eventually;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real engine, behind proxies that misbehave. */
@EngineTest
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FaultyHostTest {
  private static final String PLAIN =
      "services: {a: {image: 'lab/app:1', network_mode: none, stop_grace_period: 0s}}";
  private static final String RICH =
      """
      services:
        a:
          image: lab/app:1
          command: [sleep, '999']
          environment: {MODE: safe}
          labels: {team: shop}
          restart: on-failure:3
          stop_grace_period: 0s
          pids_limit: 50
          cap_drop: [NET_RAW]
          ulimits: {nofile: 512}
          extra_hosts: ['db:10.0.0.9']
          ports: ['8080']
          volumes: ['data:/data']
          networks: {default: {aliases: [shop]}}
          configs: [settings]
      configs: {settings: {content: hello}}
      volumes: {data: {}}
      """;
  private static final Map<String, String> REQUESTS =
      Map.of(
          "ping", "/_ping",
          "list", "/containers/json.*",
          "inspect", "/containers/\\w+/json",
          "info", "/info",
          "networks", "/networks.*",
          "volumes", "/volumes.*",
          "image", "/images/.*",
          "file", ".*/archive.*");

  private static TestStack steady;
  private static Future<Report> waitedFor;

  @TempDir Path home;

  /** The time limits run out while the other tests work. */
  @BeforeAll
  static void deploy(@TempDir Path shared) {
    steady = new TestStack(shared, RICH).up();
    Map<String, EngineProxy.Rule> slow = atEachRequest("hangs", EngineProxy.Exchange::hang);
    slow.put("crawls", after(Duration.ofSeconds(25)));
    waitedFor = Background.start("slow hosts", () -> readBehind("slow", slow));
  }

  @AfterAll
  static void clean() {
    steady.close();
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void onlyAHostThatHangsOrCrawlsRunsOutOfTime() throws Exception {
    assertThat(faultyHosts(waitedFor.get(2, TimeUnit.MINUTES)))
        .hasSize(REQUESTS.size() + 1)
        .allSatisfy(host -> assertThat(host.error()).containsPattern("within \\d+ s|timed out"));
  }

  @Test
  void onlyAHostWithABrokenAnswerIsUnknown() throws IOException {
    Map<String, EngineProxy.Rule> rules = new LinkedHashMap<>();
    Map.<String, EngineProxy.Rule>of(
            "cut", _ -> {},
            "short", exchange -> exchange.answerCutShort("[{\"Id\": \"a\"}, {\"Id\": \"b\"}]"),
            "half", exchange -> exchange.answer(200, "[{\"Id\": \"a\"}, {\"Id"),
            "empty", exchange -> exchange.answer(200, ""),
            "object", exchange -> exchange.answer(200, "{}"),
            "page", exchange -> exchange.answer(200, "<html>Please log in</html>"),
            "gateway", exchange -> exchange.answer(502, "<html>Bad gateway</html>"),
            "unrouted", exchange -> exchange.answer(404, "404 page not found"))
        .forEach((name, fault) -> rules.putAll(atEachRequest(name, fault)));

    assertThat(faultyHosts(readBehind("broken", rules)))
        .hasSameSizeAs(rules.keySet())
        .allSatisfy(host -> assertThat(host.error()).doesNotContain("Please report"));
  }

  @Test
  void aValueOfTheWrongTypeNeverChangesAVerdict() throws IOException {
    try (TestStack stack = new TestStack(home, RICH).up()) {
      stack.edit("environment: {MODE: safe}", "").edit("cap_drop: [NET_RAW]", "");
      Mutations.assertNoFalseVerdict(
          stack, "/containers/\\w+/json|/images/.*|/info|/networks.*|/volumes.*");
    }
  }

  @Test
  void aContainerThatVanishesIsMissingOnlyIfNothingReplacedIt() throws IOException {
    try (TestStack stack = new TestStack(home, PLAIN).up();
        EngineProxy proxy = new EngineProxy("h1")) {
      proxy.follow(beforeItsInspect(stack, "docker-compose up -d --force-recreate"));
      assertThat(Proxied.status(stack, proxy).sync()).isEqualTo(SyncState.IN_SYNC);

      proxy.follow(beforeItsInspect(stack, "docker rm -fv $P-a-1"));
      assertThat(Proxied.status(stack, proxy).sync()).isEqualTo(SyncState.MISSING);
    }
  }

  @Test
  void nothingStopsForAPullThatFails() throws IOException {
    String begun = "{\"status\":\"Pulling fs layer\",\"id\":\"a\"}\n";
    Map<String, EngineProxy.Rule> pulls =
        Map.of(
            "refused access", EngineProxy.Exchange::pass,
            "disk is full", pull -> pull.answer(200, begun + "{\"error\":\"disk is full\"}\n"),
            "connection", pull -> pull.answerCutShort(begun + begun),
            "ended early", pull -> pull.answer(200, begun));
    try (TestStack stack = new TestStack(home, PLAIN).up();
        EngineProxy proxy = new EngineProxy("h1")) {
      String before = stack.inspect("a-1", "{{.Id}} {{.State.StartedAt}}");
      stack.edit("lab/app:1", Lab.PRIVATE_REGISTRY + "/app:1");
      pulls.forEach((message, pull) -> {
        proxy.follow(at("/images/create.*", pull));
        SyncOutcome outcome = Proxied.sync(stack, proxy);
        assertThat(outcome.succeeded()).isFalse();
        assertThat(outcome.message()).contains(message);
        assertThat(proxy.takeRequests()).noneMatch(request -> request.contains("/stop"));
      });
      assertThat(stack.inspect("a-1", "{{.Id}} {{.State.StartedAt}}")).isEqualTo(before);
    }
  }

  @ParameterizedTest(name = "{0} hours")
  @ValueSource(ints = {-7, 7})
  void aWrongClockChangesNeitherHealthNorASyncNorTheEvents(int hours) throws Exception {
    Duration skew = Duration.ofHours(hours);
    CompletableFuture<String> events = new CompletableFuture<>();
    try (TestStack stack = new TestStack(home, PLAIN);
        EngineProxy proxy = new EngineProxy("h1")) {
      proxy.follow(Proxied.clockAhead(skew));
      // It falls over twice and then stays up, which for some seconds is still a loop.
      stack.edit(
          "network_mode: none",
          "network_mode: none, restart: always, command: [sh, -c, 'echo >>/data/n; [ $$(wc -l </data/n) -gt 2 ] && exec sleep 999']");
      assertThat(Proxied.sync(stack, proxy).after().sync()).isEqualTo(SyncState.IN_SYNC);
      Eventually.holds(
          "the last restart",
          () -> stack.inspect("a-1", "{{.RestartCount}} {{.State.Status}}").equals("2 running"));
      for (int tries = 0; Proxied.status(stack, proxy).health() != Health.HEALTHY; tries++) {
        assertThat(tries).as("reads until the loop is over").isLessThan(120);
        Thread.sleep(500);
      }
      proxy.follow(at("/info", Proxied.clockAhead(Duration.ofHours(-1))));
      assertThat(Proxied.status(stack, proxy).health())
          .as("a clock set back")
          .isEqualTo(Health.HEALTHY);

      proxy.follow(exchange -> {
        if (exchange.path().startsWith("/events")) {
          events.complete(exchange.path());
          exchange.hang();
        } else {
          Proxied.clockAhead(skew).apply(exchange);
        }
      });
      try (Fleet fleet = Proxied.fleet(stack, proxy)) {
        fleet.watch(new Unheard());
        fleet.read(stack.scope());
        String since = events.get(1, TimeUnit.MINUTES).replaceFirst(".*since=(\\d+).*", "$1");
        Instant hostsNow = Instant.now().plus(skew);
        assertThat(Instant.ofEpochSecond(Long.parseLong(since)))
            .isBetween(hostsNow.minusSeconds(600), hostsNow);
      }
    }
  }

  /** Checks the verdicts, and returns all hosts but the sound one. */
  private static List<HostReport> faultyHosts(Report report) {
    for (HostReport host : report.hosts()) {
      StackReport stack = report.stack(new StackId(steady.name, host.name())).orElseThrow();
      assertThat(stack.sync())
          .as("%s: %s", host.name(), stack.findings())
          .isEqualTo(host.name().equals("sound") ? SyncState.IN_SYNC : SyncState.UNKNOWN);
    }
    return report.hosts().stream().filter(host -> !host.reachable()).toList();
  }

  /** One read of a fleet that has a host for each rule, and one that is only a little slow. */
  private static Report readBehind(String name, Map<String, EngineProxy.Rule> faults)
      throws IOException {
    Map<String, EngineProxy.Rule> rules = new LinkedHashMap<>(faults);
    rules.put("sound", after(Duration.ofMillis(100)));
    List<EngineProxy> proxies = new ArrayList<>();
    try {
      StringBuilder yaml = new StringBuilder("version: 1\nhosts:\n");
      for (Map.Entry<String, EngineProxy.Rule> rule : rules.entrySet()) {
        proxies.add(new EngineProxy("h1").follow(rule.getValue()));
        yaml.append("  %s: %s\n".formatted(rule.getKey(), proxies.getLast().url()));
      }
      yaml.append(
          "stacks: {%1$s: {path: %1$s, hosts: %2$s}}".formatted(steady.name, rules.keySet()));
      Path file = Files.writeString(steady.home.resolve(name + ".yaml"), yaml);
      try (Fleet fleet = Fleets.live(Workspaces.read(file, steady.computer()), steady.computer())) {
        return fleet.read(new Scope(Set.of(steady.name), Set.of(), Set.of()));
      }
    } finally {
      for (EngineProxy proxy : proxies) {
        proxy.close();
      }
    }
  }

  private static Map<String, EngineProxy.Rule> atEachRequest(String name, EngineProxy.Rule fault) {
    Map<String, EngineProxy.Rule> rules = new LinkedHashMap<>();
    REQUESTS.forEach((request, path) -> rules.put(name + "-" + request, at(path, fault)));
    return rules;
  }

  private static EngineProxy.Rule at(String path, EngineProxy.Rule fault) {
    return exchange -> {
      if (exchange.path().matches(path)) {
        fault.apply(exchange);
      } else {
        exchange.pass();
      }
    };
  }

  private static EngineProxy.Rule after(Duration delay) {
    return exchange -> {
      Thread.sleep(delay);
      exchange.pass();
    };
  }

  private static EngineProxy.Rule beforeItsInspect(TestStack stack, String script) {
    AtomicBoolean done = new AtomicBoolean();
    return at(
        "/containers/" + stack.inspect("a-1", "{{.Id}}") + "/json",
        exchange -> {
          if (!done.getAndSet(true)) {
            stack.sh(script);
          }
          exchange.pass();
        });
  }
}
