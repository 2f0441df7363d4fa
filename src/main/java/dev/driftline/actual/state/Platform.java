package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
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
                    .replace("i386", "386")
                    .replace("armhf", "arm/v7")
                    .replaceFirst("^(?!linux|windows)", "linux/")
                + "//")
            .split("/", -1);
    return new Platform(parts[0], parts[1], parts[2]);
  }

  /** From a manifest's description. */
  static Platform of(JsonNode json) {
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
}
