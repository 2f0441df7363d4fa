package dev.driftline.fleet.logs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.LogSource;
import dev.driftline.base.DriftlineException;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.fleet.logs.LogTargets.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/** Reads the log of one container or swarm service, and again after each restart. */
final class LogFollower {
  static final Duration RETRY = Duration.ofSeconds(3);

  /** A service's lines come from several nodes, whose clocks differ. */
  private static final Duration SKEW = Duration.ofMinutes(1);

  private final HostLogs host;
  private final LogQuery query;
  private final LogListener listener;
  private final Target first;
  private final Instant earliest;
  private final LogPosition position = new LogPosition();
  private final Set<String> soughtTasks = new HashSet<>();
  private volatile Target latest;

  /** No line from before {@code earliest} is passed on. */
  LogFollower(
      HostLogs host, Target target, Instant earliest, LogQuery query, LogListener listener) {
    this.host = host;
    this.first = target;
    this.latest = target;
    this.earliest = earliest;
    this.query = query;
    this.listener = listener;
  }

  void update(Target target) {
    latest = target;
  }

  synchronized void readEarlierLines() throws InterruptedException {
    try {
      read(query.tail(), false);
    } catch (DriftlineException e) {
      report(e);
    }
  }

  /** Returns once the container or service has been removed. */
  synchronized void follow(Engine engine, EventCount events) throws InterruptedException {
    String readSince = "";
    while (true) {
      EventCount.Next event = events.next();
      Duration pause = EventCount.NO_LIMIT;
      try {
        JsonNode found = engine.find(first.log().inspection()).orElse(null);
        if (found == null) {
          listener.problem(name(), "");
          return;
        }
        String started = found.at("/State/StartedAt").asText("always");
        boolean runs = found.at("/State/Status").asText("running").matches("running|paused");
        if (runs || !started.equals(readSince)) {
          if (!readSince.isEmpty() && !started.equals(readSince)) {
            host.refresh(); // it may have been restarted for a new secret
          }
          readSince = started;
          read(LogQuery.LONGEST_TAIL, true);
          pause = runs ? RETRY : pause;
        }
      } catch (DriftlineException e) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedException();
        }
        report(e);
        if (!(e instanceof EngineException refusal) || refusal.status() == 0) {
          readSince = "";
          pause = RETRY;
        }
      }
      event.await(pause);
    }
  }

  private void read(int tail, boolean follow) throws InterruptedException {
    LogSource log = first.log();
    Instant since =
        position.resume().map(last -> log.service() ? last.minus(SKEW) : last).orElse(earliest);
    LogText text = new LogText(log.service());
    Runnable opened = host.awaitTurn();
    try {
      log.read(
          host.activity(),
          tail,
          since.isAfter(Instant.EPOCH) ? since : null,
          follow,
          new LogSource.Receiver() {
            @Override
            public void opened() {
              if (follow) {
                opened.run();
              }
              listener.problem(name(), "");
            }

            @Override
            public void line(String raw, boolean error) {
              pass(text.parse(raw), error);
            }
          });
    } finally {
      opened.run();
    }
  }

  private void pass(LogText.Parsed line, boolean error) {
    String task = line.task();
    if (!task.isEmpty() && !latest.tasks().containsKey(task) && !soughtTasks.contains(task)) {
      host.discover(); // a new task may have new secrets
      soughtTasks.add(task);
    }
    LogLine.Source source = latest.tasks().getOrDefault(task, first.source());
    if (!line.time().isBefore(earliest)
        && position.advance(task, line.time())
        && (!first.log().service() || query.includesTask(source.container()))) {
      listener.line(new LogLine(line.time(), source, error, mask(line.text())));
    }
  }

  private String mask(String text) {
    Secrets now = latest.secrets();
    String masked = now.text(text);
    return now.equals(first.secrets()) ? masked : first.secrets().text(masked);
  }

  private void report(DriftlineException failure) {
    // A container that is being removed answers 409, and then 404.
    if (!(failure instanceof EngineException refusal
        && (refusal.saysAbsent() || refusal.status() == 409))) {
      listener.problem(name(), mask(failure.getMessage()));
    }
  }

  private String name() {
    return first.source().container() + " on " + first.source().host();
  }
}
