package dev.driftline.app.ui.hosts;

import dev.driftline.actual.usage.Sample;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A container's recent measurements, oldest first, without a gap.
 *
 * @param cpu in cores
 * @param memory in bytes
 */
record Series(@Nullable Sample last, List<Double> cpu, List<Double> memory) {
  static final Series EMPTY = new Series(null, List.of(), List.of());
  private static final int POINTS = 45;

  /** After a longer one, a line from the old points would show what nobody measured. */
  private static final Duration LONGEST_GAP = Duration.ofSeconds(15);

  Series plus(Sample next) {
    OptionalDouble cores =
        last == null || last.at().plus(LONGEST_GAP).isBefore(next.at())
            ? OptionalDouble.empty()
            : next.cpuSince(last);
    List<Double> bytes = next.memoryInUse().stream().asDoubleStream().boxed().toList();
    return cores.isEmpty()
        ? new Series(next, List.of(), bytes)
        : new Series(next, newest(cpu, List.of(cores.getAsDouble())), newest(memory, bytes));
  }

  private static List<Double> newest(List<Double> points, List<Double> more) {
    return Stream.concat(points.stream(), more.stream())
        .skip(Math.max(0, points.size() + more.size() - POINTS))
        .toList();
  }
}
