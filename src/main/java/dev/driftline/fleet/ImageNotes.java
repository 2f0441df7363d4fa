package dev.driftline.fleet;

import dev.driftline.base.StackId;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.mode.api.ImageUse;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What can be said of a tag only by looking beyond one host. It is not drift. */
final class ImageNotes {
  private static final int HOSTS_NAMED = 3;

  private ImageNotes() {}

  /** One tag of one stack that runs as different images on its hosts. */
  static Map<StackId, List<Finding>> acrossHosts(List<ImageUse> uses) {
    Map<StackId, List<Finding>> notes = new HashMap<>();
    for (List<ImageUse> ofTag :
        uses.stream()
            .collect(Collectors.groupingBy(use -> List.of(use.stack().name(), use.tag())))
            .values()) {
      Map<String, ImageUse> samples = new TreeMap<>();
      ofTag.forEach(use -> samples.putIfAbsent(place(use), use));
      IdentityHashMap<ImageUse, String> differing = new IdentityHashMap<>();
      for (ImageUse use : ofTag) {
        String others =
            differing.computeIfAbsent(
                Objects.requireNonNull(samples.get(place(use))),
                sample -> unlike(sample, samples.values()));
        if (!others.isEmpty()) {
          String message =
              "%s runs as different images on different hosts: %s here, %s. Sync with a pull on each, or pin a digest."
                  .formatted(use.tag().canonical(), ImageUse.brief(use.image().id()), others);
          notes
              .computeIfAbsent(use.stack(), _ -> new ArrayList<>())
              .add(
                  Finding.note(Kind.IMAGE, message)
                      .forService(use.service())
                      .onField("image.hosts", null, null));
        }
      }
    }
    return notes;
  }

  private static String place(ImageUse use) {
    return use.stack().host() + " " + use.image().id();
  }

  private static String unlike(ImageUse use, Collection<ImageUse> samples) {
    return samples.stream()
        .filter(other -> !other.stack().host().equals(use.stack().host()) && !other.sameImage(use))
        .limit(HOSTS_NAMED)
        .map(other -> ImageUse.brief(other.image().id()) + " on " + other.stack().host())
        .collect(Collectors.joining(", "));
  }
}
