package dev.driftline.fleet.cut;

import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Json;
import dev.driftline.lab.EngineProxy;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Breaks the connection at one changing request of a sync. */
final class Cut implements EngineProxy.Rule {
  /**
   * Between two changes a sync only reads, so dying just after one and dying just before the next
   * leave the same host. {@code DEAD_AFTER} stands for both.
   */
  enum Kind {
    ONCE_BEFORE,
    ONCE_AFTER,
    DEAD_AFTER
  }

  private final Kind kind;
  private final int index;
  private final boolean countsLock;
  private final List<String> changes = new CopyOnWriteArrayList<>();
  private volatile boolean made;
  private volatile boolean measuring;
  private volatile String lockId = "\0";
  private volatile boolean dead;

  Cut(Kind kind, int index, boolean countsLock) {
    this.kind = kind;
    this.index = index;
    this.countsLock = countsLock;
  }

  /** Lets all through, to learn a sync's changes. */
  static Cut none(boolean countsLock) {
    return new Cut(Kind.ONCE_BEFORE, -1, countsLock);
  }

  List<String> changes() {
    return changes;
  }

  boolean wasMade() {
    return made;
  }

  boolean isDead() {
    return dead;
  }

  @Override
  public void apply(EngineProxy.Exchange exchange) throws IOException {
    if (dead) {
      return;
    }
    if (!exchange.changes() || exchange.path().contains("/attach")) {
      exchange.pass();
    } else if (exchange.body().contains("pulse")) {
      exchange.answer(200, ""); // nobody waits while this computer lives, and beats cost CPU
    } else if (!countsLock && exchange.toString().contains(DriftlineLabels.LOCK_SUFFIX)) {
      EngineProxy.Reply reply = exchange.fetch();
      lockId = Json.parse(reply.body()).path("Id").asText();
      exchange.answer(reply.status(), reply.body());
    } else if (exchange.path().contains(lockId) || isAlike(exchange)) {
      exchange.pass();
    } else {
      change(exchange);
    }
  }

  /**
   * A cut here leaves the host as another does: a plan's measuring changes nothing, and a helper
   * that has yet to start is the same with or without its links.
   */
  private boolean isAlike(EngineProxy.Exchange exchange) {
    String request = exchange.toString();
    if (request.contains("=driftline-copy-") || request.contains("/driftline-copy-")) {
      measuring = request.startsWith("POST");
      return true;
    }
    return measuring
        || (request.startsWith("PUT")
            && !changes.isEmpty()
            && changes.getLast().contains("-driftline-copy-")
            && changes.getLast().startsWith("POST"));
  }

  private void change(EngineProxy.Exchange exchange) throws IOException {
    changes.add(exchange.toString());
    if (changes.size() != index + 1) {
      exchange.pass();
      return;
    }
    if (kind != Kind.ONCE_BEFORE) {
      exchange.fetch();
    }
    dead = kind == Kind.DEAD_AFTER;
    made = true;
  }

  @Override
  public String toString() {
    return kind + " change " + index + (wasMade() ? ", " + changes.get(index) : "");
  }
}
