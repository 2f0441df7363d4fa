package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an image runs on, as in {@code linux/arm/v7}. The variant is empty where it is not known.
 */
public record Platform(String os, String architecture, String variant) {
  /** Takes the spellings that Docker does, such as {@code x86_64} or {@code linux/arm64/v8}. */
  public static Platform parse(String written) {
    String[] parts =
        (written
                    .toLowerCase(Locale.ROOT)
                    .replaceFirst("x86[_-]64", "amd64")
                    .replace("aarch64", "arm64")
                    .replaceFirst("i[36]86", "386")
                    .replaceFirst("arm(v\\d)l", "arm/$1")
                    .replace("armhf", "arm/v7")
                    .replaceFirst("^(?!linux|windows)", "linux/")
                + "//")
            .split("/", -1);
    return new Platform(parts[0], parts[1], parts[2]);
  }

  /** From a manifest's description. */
  public static Platform of(JsonNode json) {
    return new Platform(
        Json.text(json.path("os")),
        Json.text(json.path("architecture")),
        Json.text(json.path("variant")));
  }

  /** A variant counts only for 32-bit ARM, and only where both have one. */
  public boolean satisfies(Platform wanted) {
    return os.equals(wanted.os)
        && (wanted.architecture.isEmpty() || architecture.equals(wanted.architecture))
        && (!architecture.equals("arm")
            || variant.isEmpty()
            || wanted.variant.isEmpty()
            || variant.equals(wanted.variant));
  }

  @Override
  public String toString() {
    return Stream.of(os, architecture, variant)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("/"));
  }

  /**
   * Whether a host of this platform can run an image, which on 32-bit ARM may be of an older
   * variant.
   */
  public boolean runs(Platform image) {
    return image.satisfies(this)
        || (image.satisfies(new Platform(os, architecture, ""))
            && image.variant.compareTo(variant) < 0);
  }

  /** Of the images that it {@link #runs}, the one that a pull takes comes first. */
  public Comparator<Platform> preference() {
    Comparator<Platform> byVariant = Comparator.comparing(Platform::variant);
    return Comparator.<Platform, Boolean>comparing(image -> !image.equals(this))
        .thenComparing(architecture.equals("arm") ? byVariant.reversed() : byVariant);
  }
}
