package dev.driftline.desired.git;

import dev.driftline.base.DriftlineException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Visits all that lies under an entry, parents first, without following links. */
final class Walk {
  /** A few small objects can describe a tree of any size. */
  private static final int MAX_ENTRIES = 200_000;

  private record Stop(Path path, Entry entry) {}

  private Walk() {}

  static void over(Entry top, Path path, BiConsumer<Path, Entry> visitor) {
    List<Stop> stops = new ArrayList<>(List.of(new Stop(path, top)));
    for (int next = 0; next < stops.size(); next++) {
      Stop stop = stops.get(next);
      stop.entry()
          .children()
          .forEach((name, child) -> stops.add(new Stop(stop.path().resolve(name), child)));
      if (stops.size() > MAX_ENTRIES) {
        throw new DriftlineException(
            "The commit holds more than the limit of " + MAX_ENTRIES + " files and folders.");
      }
    }
    stops.forEach(stop -> visitor.accept(stop.path(), stop.entry()));
  }
}
