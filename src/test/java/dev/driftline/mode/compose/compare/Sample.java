package dev.driftline.mode.compose.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.lab.LabEngine;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A part of a service that sets one field, in two variants.
 *
 * @param template flow YAML in which {@code <a;b>} is {@code a} at first and then {@code b}
 * @param tags {@code +x} needs x and {@code !x} needs it alone; see also the methods
 */
record Sample(String field, String template, List<String> tags) {
  static final List<Sample> ALL = read();

  private static final int PER_SERVICE = 8;

  private static List<Sample> read() {
    try (InputStream in = Sample.class.getResourceAsStream("samples.txt")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> line.split("\\s*\\|\\s*", -1))
          .map(cells -> new Sample(cells[0], cells[1], List.of(cells[2].split(" ", -1))))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Deals the samples out at random into services whose parts fit together and that the engine
   * takes.
   */
  static List<List<Sample>> deal(List<Sample> samples) {
    List<Sample> shuffled = new ArrayList<>(samples);
    shuffled.removeIf(sample -> sample.isOnThisEngine("refused"));
    Collections.shuffle(shuffled, new Random(Long.getLong("seed", 1)));
    List<List<Sample>> services = new ArrayList<>();
    for (Sample sample : shuffled) {
      services.stream()
          .filter(parts -> parts.size() < PER_SERVICE && parts.stream().allMatch(sample::fits))
          .findFirst()
          .ifPresentOrElse(
              parts -> parts.add(sample), () -> services.add(new ArrayList<>(List.of(sample))));
    }
    return services;
  }

  /**
   * The parts of a service in which the first {@code changed} samples have their second variant.
   */
  static List<String> parts(List<Sample> samples, int changed) {
    return IntStream.range(0, samples.size())
        .mapToObj(i ->
            samples.get(i).template.replaceAll("<([^;>]*);([^>]*)>", i < changed ? "$2" : "$1"))
        .toList();
  }

  /** The lab can create it but not start it. */
  boolean starts() {
    return !tags.contains("unstartable") && !isOnThisEngine("unstartable") && compared();
  }

  /** Otherwise a change may only be noted, as the engine discards it or it leaves no trace. */
  boolean compared() {
    return !tags.contains("noted") && !isOnThisEngine("noted");
  }

  /** Nothing shows once it is dropped from the file. */
  boolean stays() {
    return tags.contains("stays") || isOnThisEngine("stays");
  }

  boolean composeSends() {
    return !isOnThisEngine("unsent");
  }

  private boolean isOnThisEngine(String what) {
    return tags.stream()
        .filter(tag -> tag.startsWith(what + "@"))
        .map(tag -> tag.substring(what.length() + 1))
        .anyMatch(engine ->
            engine.equals("podman")
                ? LabEngine.isPodman()
                : !LabEngine.speaks(Integer.parseInt(engine.substring("<".length()))));
  }

  private boolean fits(Sample other) {
    return !field.equals(other.field) && !excludes(other) && !other.excludes(this);
  }

  private boolean excludes(Sample other) {
    return tags.stream()
        .filter(tag -> tag.startsWith("!"))
        .anyMatch(tag -> other.tags.contains(tag) || other.tags.contains("+" + tag.substring(1)));
  }

  @Override
  public String toString() {
    return field;
  }
}
