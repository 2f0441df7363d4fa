package dev.driftline.actual.engine;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * An engine's answers, each parsed once. One that comes again byte for byte gives the same tree, so
 * nobody may change a tree.
 */
public final class ParsedAnswers {
  private final Map<Long, JsonNode> byChecksum = new ConcurrentHashMap<>();

  private volatile Set<JsonNode> kept = Set.of();

  public JsonNode of(byte[] bytes, Supplier<JsonNode> parse) {
    // Two checksums, as 32 bits would collide one day. SHA-256 would cost as much as parsing.
    long checksum = checksum(new CRC32C(), bytes) << 32 | checksum(new CRC32(), bytes);
    return byChecksum.computeIfAbsent(checksum, _ -> parse.get());
  }

  public void keepOnly(List<JsonNode> trees) {
    Set<JsonNode> all = Collections.newSetFromMap(new IdentityHashMap<>());
    all.addAll(trees);
    kept = all;
    byChecksum.values().removeIf(tree -> !all.contains(tree));
  }

  /** Whether this very tree was among those last kept. */
  public boolean isKept(JsonNode tree) {
    return kept.contains(tree);
  }

  private static long checksum(Checksum sum, byte[] bytes) {
    sum.update(bytes);
    return sum.getValue();
  }
}
