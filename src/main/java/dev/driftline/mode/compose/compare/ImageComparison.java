package dev.driftline.mode.compose.compare;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Platform;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import dev.driftline.base.Shown;
import dev.driftline.drift.fields.Value;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.FieldComparison.Verdict;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.compose.translate.HostContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the image: first what it is called, then which image that name stands for. */
final class ImageComparison {
  static final String FIELD = "image";

  private ImageComparison() {}

  static FieldComparison of(Comparison comparison) {
    String wanted = comparison.service().image();
    String found = comparison.container().image();
    String runningId = comparison.container().imageId();
    Optional<String> wantedId = comparison.host().image(wanted).map(Image::id);
    boolean sameId =
        wantedId.filter(id -> shortId(id).equals(shortId(runningId))).isPresent()
            || comparison.host().names(wanted, comparison.container());
    if (!comparison.hasContainer()) {
      return row(comparison, wanted, null, Verdict.MATCHES, null);
    }
    if (!ImageReference.same(wanted, found)) {
      // Podman stores the name that it resolved, and some tools create from an ID.
      if (sameId && (comparison.inventory().podman() || found.equals(runningId))) {
        return row(
            comparison,
            wanted,
            found,
            Verdict.RESPELLED,
            "Both are the image " + shortId(runningId) + ".");
      }
      if (hasLegacyName(comparison) && (sameId || wantedId.isEmpty())) {
        return row(
            comparison,
            wanted,
            found,
            Verdict.RESPELLED,
            "Older versions of Compose gave this name to the image that they built.");
      }
      String note = difference(wanted, found) + (sameId ? " On this host both are one image." : "");
      return row(comparison, wanted, found, Verdict.DIFFERS, note);
    }
    if (wantedId.isPresent() && !sameId) {
      return row(
          comparison,
          wanted + " (" + shortId(wantedId.get()) + ")",
          found + " (" + shortId(runningId) + ")",
          Verdict.DIFFERS,
          "The tag has moved on this host: it now names another image than the container runs.");
    }
    // Podman writes every name out in full.
    if (!wanted.equals(found) && !comparison.inventory().podman()) {
      String canonical =
          ImageReference.tryParse(wanted).map(ImageReference::canonical).orElse(wanted);
      return row(comparison, wanted, found, Verdict.RESPELLED, "Both mean " + canonical + ".");
    }
    String gone =
        "The container's image is gone from the host, so values that it may have set are not compared.";
    return row(
        comparison,
        wanted,
        found,
        Verdict.MATCHES,
        comparison.host().imageOf(comparison.container()).isEmpty() ? gone : null);
  }

  private static boolean hasLegacyName(Comparison comparison) {
    String legacy = comparison.stack().project().name() + "_" + comparison.service().name();
    return !comparison.service().definition().has("image")
        && ImageReference.same(legacy, comparison.container().image());
  }

  /** A reference for the very image that the container runs. */
  static String running(Comparison comparison) {
    Container container = comparison.container();
    boolean stillNamed =
        comparison.host().imageOf(container).stream()
            .flatMap(image ->
                Stream.concat(
                    Json.strings(image.json().path("RepoTags")).stream(),
                    image.repoDigests().stream()))
            .anyMatch(name -> ImageReference.same(name, container.image()));
    return stillNamed ? container.image() : container.imageId();
  }

  static @Nullable Value platform(Side side) {
    Comparison comparison = side.comparison();
    String declared = comparison.service().platform();
    // A verdict must not depend on the shell of whoever asks for it.
    boolean ofTheStack =
        comparison.service().definition().has("platform")
            || comparison.stack().project().variables().containsKey(HostContext.DEFAULT_PLATFORM);
    if (declared.isEmpty() || !ofTheStack || !(side.isLive() || side.isDesired())) {
      return null;
    }
    Platform wanted = Platform.parse(declared);
    if (side.isDesired()) {
      return Value.of(declared, wanted.toString());
    }
    return runningPlatform(comparison)
        .map(found ->
            Value.of(found.toString(), (found.satisfies(wanted) ? wanted : found).toString()))
        .orElse(Value.unreadable("The engine does not say which platform the container runs."));
  }

  /** In the containerd store one ID covers all platforms, so only the container can tell. */
  private static Optional<Platform> runningPlatform(Comparison comparison) {
    boolean containerd =
        Json.compact(comparison.inventory().info().path("DriverStatus")).contains("io.containerd");
    return comparison
        .container()
        .platform()
        .or(() ->
            comparison
                .host()
                .imageOf(comparison.container())
                .filter(_ -> !containerd)
                .map(Image::platform));
  }

  private static String difference(String wanted, String found) {
    ImageReference one = ImageReference.tryParse(wanted).orElse(null);
    ImageReference other = ImageReference.tryParse(found).orElse(null);
    if (one == null || other == null || !one.repository().equals(other.repository())) {
      return "A different repository.";
    }
    return one.digest().isEmpty() && other.digest().isEmpty()
        ? "A different tag."
        : "A different digest.";
  }

  private static String shortId(String id) {
    int start = id.indexOf(':') + 1;
    return id.length() < start + 12 ? id : id.substring(start, start + 12);
  }

  private static FieldComparison row(
      Comparison comparison,
      String wanted,
      @Nullable String found,
      Verdict verdict,
      @Nullable String note) {
    return new FieldComparison(
        FIELD,
        Shown.of(wanted),
        Shown.ofNullable(found),
        verdict,
        verdict == Verdict.DIFFERS ? Remedy.RECREATE : Remedy.NONE,
        Origins.find(comparison, List.of(FIELD, "build"), ""),
        note);
  }
}
