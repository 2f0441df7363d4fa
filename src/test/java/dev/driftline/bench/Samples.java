package dev.driftline.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The times of one job's runs. */
final class Samples {
  interface Job {
    void run() throws Exception;
  }

  private final List<Double> seconds = new ArrayList<>();

  void time(Job job) throws Exception {
    long start = System.nanoTime();
    job.run();
    add(secondsSince(start));
  }

  static double secondsSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e9;
  }

  void add(double taken) {
    seconds.add(taken);
  }

  double median() {
    return seconds.stream().sorted().toList().get(seconds.size() / 2);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%.3f s (%.3f to %.3f in %d runs)",
        median(),
        Collections.min(seconds),
        Collections.max(seconds),
        seconds.size());
  }
}
