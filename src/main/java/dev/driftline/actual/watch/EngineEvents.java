package dev.driftline.actual.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.read.Stale;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows one engine's events until its thread is interrupted. It asks for them in rounds, each
 * starting where the last ended. A connection that died silently, as in a sleep, then shows as a
 * round that does not end.
 */
public final class EngineEvents implements Runnable {
  private static final Duration ROUND = Duration.ofSeconds(20);
  private static final Duration GRACE = Duration.ofSeconds(10);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

  /** A host that never answered is tried less often, as failed logins can get a computer banned. */
  private static final Duration LONGEST_PAUSE_UNHEARD = Duration.ofMinutes(1);

  private final String host;
  private final Engine engine;
  private final boolean polled;
  private final Consumer<Stale> forget;
  private final WatchListener listener;
  private final EventFilter filter = new EventFilter();
  private final long madeAt = System.nanoTime();
  private volatile @Nullable Instant lastHeard;
  private volatile boolean lost;

  /** By the engine's clock, which may be far from this computer's. */
  private @Nullable Instant coveredUntil;

  /**
   * @param polled for a swarm, where some changes raise no event: each round counts as one
   * @param forget told what went stale, before the listener hears of it
   */
  public EngineEvents(
      String host, Engine engine, boolean polled, Consumer<Stale> forget, WatchListener listener) {
    this.forget = forget;
    this.host = host;
    this.engine = engine;
    this.polled = polled;
    this.listener = listener;
  }

  @Override
  public void run() {
    Duration pause = FIRST_PAUSE;
    try {
      while (true) {
        try {
          round();
          pause = FIRST_PAUSE;
        } catch (RuntimeException failure) {
          if (Thread.currentThread().isInterrupted()) {
            return;
          }
          lose();
          Thread.sleep(pause);
          pause =
              Collections.min(
                  List.of(
                      pause.multipliedBy(2),
                      lastHeard == null ? LONGEST_PAUSE_UNHEARD : LONGEST_PAUSE));
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  /** Whether events arrive. */
  public boolean isFollowing() {
    return lastHeard != null && !lost;
  }

  private void round() {
    Instant now =
        Timestamps.read(
            engine.stream(ApiCall.get(ApiPath.of("/info")), body -> Json.parse(body.readAllBytes()))
                .path("SystemTime"));
    // The first round reaches back to before the first read, so that nothing falls between them.
    Instant since =
        Objects.requireNonNullElse(coveredUntil, now.minusNanos(System.nanoTime() - madeAt));
    boolean gap = lost || Duration.between(since, now).abs().compareTo(GRACE) > 0;
    Instant until = now.plus(ROUND);
    ApiPath path =
        ApiPath.of("/events").with("since", stamp(gap ? now : since)).with("until", stamp(until));
    long start = System.nanoTime();
    engine.stream(ApiCall.get(path).within(ROUND.plus(GRACE)), body -> follow(body, gap));
    if (System.nanoTime() - start < ROUND.dividedBy(2).toNanos()) {
      throw new EngineException("The engine ended its events early.");
    }
    coveredUntil = until;
    if (polled) {
      changed(Stale.of(Stale.Part.SWARM));
    }
  }

  private boolean follow(InputStream body, boolean afterGap) throws IOException {
    lastHeard = Instant.now();
    lost = false;
    listener.following(host);
    if (afterGap) {
      changed(Stale.EVERYTHING);
    }
    BufferedReader lines = new BufferedReader(new InputStreamReader(body, UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      lastHeard = Instant.now();
      JsonNode event = Json.parse(line);
      forget.accept(EventFilter.touched(event));
      if (filter.matters(event)) {
        listener.changed(host);
      }
    }
    return true;
  }

  private void changed(Stale stale) {
    forget.accept(stale);
    listener.changed(host);
  }

  private void lose() {
    forget.accept(Stale.EVERYTHING);
    if (!lost) {
      lost = true;
      listener.lost(host, lastHeard);
      if (lastHeard != null) {
        listener.changed(host); // a read says why, and takes back the verdicts
      }
    }
  }

  static String stamp(Instant time) {
    return String.format(
        Locale.ROOT, "%d.%09d", time.getEpochSecond(), time.getLong(ChronoField.NANO_OF_SECOND));
  }
}
