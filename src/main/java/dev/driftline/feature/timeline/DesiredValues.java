package dev.driftline.feature.timeline;

import dev.driftline.base.Shown;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A short hash of each value that a stack's files ask for. When a field starts or stops differing,
 * it tells whether the files moved. The hash of a secret stays in memory, and is never stored.
 */
final class DesiredValues {
  /** Stands for whether a service is declared, and with how many replicas. */
  static final String DECLARED = "";

  private static final int SECRET = 0;
  private static final Pattern IMAGE_ID = Pattern.compile(" \\([0-9a-f]{12}\\)$");

  /** Sorted. Each has a field's hash in its high half, and the value's in its low half. */
  private final long[] known;

  private final long[] storable;

  /** How a field's desired value compares with an earlier one. */
  enum Comparison {
    SAME,
    CHANGED,
    /** The field was not listed before. */
    ADDED,
    /** It is a secret, last seen by an earlier run. */
    UNKNOWN
  }

  private DesiredValues(long[] known, long[] storable) {
    this.known = known;
    this.storable = Arrays.equals(known, storable) ? known : storable;
  }

  static DesiredValues of(StackReport stack) {
    LongStream.Builder known = LongStream.builder();
    LongStream.Builder storable = LongStream.builder();
    BiConsumer<Integer, Shown> add =
        (key, value) -> {
          // An image shows its ID only while that differs, and the ID is the host's doing.
          int hash = IMAGE_ID.matcher(value.reveal()).replaceFirst("").hashCode();
          known.add(pair(key, hash == SECRET ? 1 : hash));
          storable.add(pair(key, value.isMasked() ? SECRET : (hash == SECRET ? 1 : hash)));
        };
    BiConsumer<String, List<FieldComparison>> addAll =
        (service, fields) ->
            fields.forEach(field ->
                Optional.ofNullable(field.desired())
                    .ifPresent(value -> add.accept(key(service, field.field()), value)));
    for (ServiceReport service : stack.services()) {
      if (service.sync() != SyncState.UNMANAGED) {
        add.accept(
            key(service.name(), DECLARED), Shown.of(String.valueOf(service.desiredReplicas())));
        addAll.accept(service.name(), service.fields());
      }
    }
    stack.resources().forEach(resource -> addAll.accept("", resource.fields()));
    add.accept(
        key("", DECLARED),
        Shown.of(
            stack.resources().stream().map(ResourceReport::name).sorted().toList().toString()));
    return new DesiredValues(known.build().sorted().toArray(), storable.build().sorted().toArray());
  }

  static DesiredValues parse(String stored) {
    LongBuffer buffer = ByteBuffer.wrap(Base64.getDecoder().decode(stored)).asLongBuffer();
    long[] pairs = new long[buffer.remaining()];
    buffer.get(pairs);
    return new DesiredValues(pairs, pairs);
  }

  String stored() {
    ByteBuffer bytes = ByteBuffer.allocate(storable.length * Long.BYTES);
    bytes.asLongBuffer().put(storable);
    return Base64.getEncoder().encodeToString(bytes.array());
  }

  boolean sameAs(DesiredValues other) {
    return Arrays.equals(known, other.known);
  }

  Comparison since(DesiredValues earlier, String service, String field) {
    Integer before = earlier.hash(key(service, field));
    Integer now = hash(key(service, field));
    if (Objects.equals(before, now)) {
      return Comparison.SAME;
    }
    if (before == null) {
      return Comparison.ADDED;
    }
    return before == SECRET && now != null ? Comparison.UNKNOWN : Comparison.CHANGED;
  }

  private @Nullable Integer hash(int key) {
    int found = Arrays.binarySearch(known, pair(key, 0));
    int at = found < 0 ? -found - 1 : found;
    return at < known.length && (int) (known[at] >> 32) == key ? (int) known[at] : null;
  }

  private static int key(String service, String field) {
    // With Java's usual factor, 31, service s1's field 0 would be service s0's field 1.
    return service.hashCode() * 1_000_003 + field.hashCode();
  }

  private static long pair(int key, int value) {
    return ((long) key << 32) | Integer.toUnsignedLong(value);
  }
}
