package dev.driftline.startup;

import dev.driftline.model.Hashes;
import dev.driftline.model.Json;
import java.nio.channels.spi.SelectorProvider;

/** Uses a second core, while the arguments are parsed, for what is slow only the first time. */
public final class WarmUp {
  private WarmUp() {}

  public static void start() {
    Thread.ofPlatform().daemon().name("warm-up").start(WarmUp::run);
  }

  private static void run() {
    var _ = SelectorProvider.provider(); // looks into every jar
    var _ = Hashes.sha256(Json.compact(Json.object()));
  }
}
