package dev.driftline.feature.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.watch.ContainerEvent;
import dev.driftline.app.ui.state.Reports;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.drift.check.FieldFindings;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Owner;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransitionTest {
  private static final Instant START = Instant.parse("2020-03-01T09:00:00Z");

  private final List<ContainerEvent> engineEvents = new ArrayList<>();
  private final List<Event> recorded = new ArrayList<>();
  private StackState state;
  private int reads;
  private int crashes;
  private Instant started = START.minus(Duration.ofDays(30));

  /**
   * Each read is one service's, as words joined by commas: its {@code file} and {@code host} values
   * of {@code cpus}, and what is wrong with it. A bar is a restart of the watcher. An event with an
   * exclamation mark is an alert.
   */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          nothing happens          ; - - | -                      ; ''
          an update and its undoing; - host=2 host=2 -            ; drifted! actual update, in-sync! actual update
          an edit and its undoing  ; - file=2 -                   ; drifted! desired file, in-sync! desired file
          an edit, then the host   ; - file=2 file=2,host=2       ; drifted! desired file, in-sync! actual update
          the host, then the file  ; - host=2 file=2,host=2       ; drifted! actual update, in-sync! desired file
          an edit while stopped    ; - | file=2                   ; drifted! desired file
          a restart repeats nothing; - host=2 | host=2            ; drifted! actual update
          a replacement by hand    ; - host=2,new                 ; drifted! actual replacement
          one that changes nothing ; - new                        ; replaced actual replacement
          a second field           ; - host=2 host=2,secret=b -   ; drifted! actual update, drifted desired file, in-sync! actual update, in-sync! desired file
          a secret across a restart; - | secret=b                 ; drifted! desired file
          and in a new container   ; - | secret=b,new             ; drifted!
          a stop                   ; - stop -                     ; stopped actual exit, drifted! actual exit, healthy actual, in-sync! actual
          a stop on top of drift   ; - host=2 host=2,stop         ; drifted! actual update, stopped actual exit, drifted! actual exit
          a crash is one incident  ; - crash -                    ; degraded! actual exit, drifted actual exit, healthy! actual, in-sync actual
          out of memory            ; - oom                        ; degraded! actual out-of-memory, drifted actual out-of-memory
          a crash loop             ; - loop starting loop | loop -; degraded! actual crash-loop, healthy! actual
          a slow loop, long after creation; aged loop,crashed - - loop,crashed - - loop,crashed - - - - - | - - | -; degraded! actual crash-loop, healthy! actual
          one that has yet to end  ; aged loop,crashed - - loop,crashed | - - - - -; degraded! actual crash-loop
          a burst after a long calm; - loop,crashed -             ; degraded! actual crash-loop, healthy! actual
          a single restart         ; - restarted                  ; restarted actual exit
          a broken file            ; - host=2 unknown host=2      ; drifted! actual update, unknown!, drifted!
          a crash behind a typo    ; - unknown unknown,loop unknown; unknown!, degraded! actual crash-loop, healthy! actual
          drift from the start     ; host=2 host=2                ; drifted!
          """)
  void records(String name, String script, String expected) {
    for (String read : script.split(" ", -1)) {
      if (read.equals("|")) {
        assertThat(state.stored()).doesNotContain("planted");
        state = StackState.parse(state.stored());
      } else {
        read(read);
      }
    }
    assertThat(recorded.getFirst().change()).isEqualTo(Change.FIRST_SEEN);
    assertThat(
            recorded.stream().skip(1).map(TransitionTest::words).collect(Collectors.joining(", ")))
        .isEqualTo(expected);
  }

  @Test
  void aCrashLoopIsNamedWithTheExitCodeThatOnlyTheEngineRemembers() {
    read("-");
    read("loop");
    Event alert = Event.alertsAmong(recorded).getFirst();
    assertThat(alert.title()).isEqualTo("web in shop on edge is in a crash loop");
    assertThat(alert.text()).endsWith("It last exited with 3.");
    assertThat(alert.reason().exitCode()).isEqualTo(3);
  }

  @Test
  void aChangeThatNobodyWatchedHasTheEnginesTimeOrIsMarkedAsOlder() {
    read("-");
    engineEvents.add(new ContainerEvent("old", "update", START.plusSeconds(70), 0));
    read("host=2");
    assertThat(recorded.getLast().at()).isEqualTo(START.plusSeconds(70));
    assertThat(state.since().get("web").get("cpus").since())
        .startsWith("Since 2020")
        .contains("The host changed.");
    read("-");
    assertThat(recorded.getLast().reason().exact()).as("that event is too old").isFalse();
  }

  @Test
  void aSecretsHashIsNotStored() {
    assertThat(DesiredValues.of(report(Map.of("secret", "b"))).stored())
        .isEqualTo(DesiredValues.of(report(Map.of("secret", "c"))).stored());
  }

  @Test
  void whatHappensToSeveralServicesAtOnceIsOneAlert() {
    Function<String, Event> drift =
        service ->
            new Event(
                Change.DRIFTED,
                "shop",
                "edge",
                service,
                List.of("image"),
                Reason.plain(START, ""),
                null,
                null,
                Event.Alert.NEW);
    assertThat(Event.alertsAmong(List.of(drift.apply("web"), drift.apply("db"))))
        .map(Event::text)
        .containsExactly("web.image, db.image");
  }

  private static String words(Event event) {
    return Stream.of(event.reason().side(), event.reason().cause())
        .filter(Objects::nonNull)
        .map(word -> " " + word.word())
        .collect(
            Collectors.joining(
                "", event.change().word() + (event.alert() == Event.Alert.NONE ? "" : "!"), ""));
  }

  private void read(String words) {
    Map<String, String> is =
        Stream.of(words.split(",", -1))
            .collect(
                Collectors.toMap(
                    word -> word.replaceFirst("=.*", ""), word -> word.replaceFirst(".*=", "")));
    Instant now = START.plusSeconds(60L * ++reads);
    ObjectNode json =
        Json.object()
            .put("Id", id(is))
            .put("Name", "/shop-web-1")
            .put("Created", now.minusSeconds(1).toString());
    if (is.containsKey("aged")) {
      crashes = 2;
    } else if (is.containsKey("crashed")) {
      crashes = Math.max(3, crashes + 1);
      started = now.minusSeconds(1);
    }
    json.put("RestartCount", is.containsKey("restarted") ? 1 : crashes)
        .putObject("State")
        .put("StartedAt", started.toString())
        .put("Status", isDown(is) ? "exited" : "running")
        .put("OOMKilled", is.containsKey("oom"))
        .put("FinishedAt", now.minusSeconds(1).toString());
    if (is.containsKey("loop") || is.containsKey("restarted")) {
      engineEvents.add(new ContainerEvent(id(is), "die", now.minusSeconds(1), 3));
    }
    Map<String, Container> containers = Map.of(id(is), new Container(json));
    StackReport report = report(is);
    StackState seen = StackState.of(report, containers, now);
    Transition transition =
        new Transition(
            report,
            state,
            state == null ? seen : seen.after(state, now),
            new Evidence(
                now,
                false,
                containers,
                List.of(),
                Duration.ZERO,
                () -> engineEvents,
                Optional::empty,
                false,
                _ -> Optional.empty()));
    recorded.addAll(transition.events());
    state = transition.after();
  }

  private static StackReport report(Map<String, String> is) {
    String file = is.getOrDefault("file", "1");
    String host = is.getOrDefault("host", "1");
    List<FieldComparison> fields =
        List.of(
            Reports.field(
                "cpus",
                file,
                host,
                file.equals(host)
                    ? FieldComparison.Verdict.MATCHES
                    : FieldComparison.Verdict.DIFFERS),
            Reports.secret(
                    "environment.TOKEN", "planted-" + is.getOrDefault("secret", "a"), "planted-a")
                .judged(
                    is.containsKey("secret")
                        ? FieldComparison.Verdict.DIFFERS
                        : FieldComparison.Verdict.MATCHES,
                    Remedy.RECREATE));
    List<Finding> findings =
        new ArrayList<>(
            fields.stream().flatMap(field -> FieldFindings.of(field).stream()).toList());
    if (isDown(is)) {
      findings.add(Finding.drift(Kind.STOPPED, Remedy.START, "shop-web-1 is not running."));
    }
    SyncState sync =
        is.containsKey("unknown")
            ? SyncState.UNKNOWN
            : (findings.isEmpty() ? SyncState.IN_SYNC : SyncState.DRIFTED);
    if (is.containsKey("loop")) {
      findings.add(
          Finding.warning(Kind.HEALTH, "shop-web-1 is in a crash loop: it has restarted 3 times."));
    }
    Map<String, Health> healths =
        Map.of(
            "stop",
            Health.STOPPED,
            "starting",
            Health.PROGRESSING,
            "crash",
            Health.DEGRADED,
            "oom",
            Health.DEGRADED,
            "loop",
            Health.DEGRADED);
    Health health =
        is.keySet().stream()
            .map(word -> healths.getOrDefault(word, Health.HEALTHY))
            .reduce(Health.HEALTHY, Health::worse);
    ContainerReport container =
        new ContainerReport(
            id(is), "shop-web-1", "", "", "", sync, health, new Owner("", "", false), fields);
    return new StackReport(
        new StackId("shop", "edge"),
        "shop",
        sync,
        health,
        findings.stream().map(finding -> finding.forService("web")).toList(),
        List.of(
            new ServiceReport("web", sync, health, "web:1", 1, null, List.of(container), fields)),
        List.of());
  }

  private static String id(Map<String, String> is) {
    return is.containsKey("new") ? "new" : "old";
  }

  private static boolean isDown(Map<String, String> is) {
    return Stream.of("stop", "crash", "oom").anyMatch(is::containsKey);
  }
}
