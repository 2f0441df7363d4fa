package dev.driftline.mode.compose.reverse;

import com.fasterxml.jackson.databind.JsonNode;

/** Finds where an item of {@code volumes} or {@code tmpfs} lies in the container. */
public final class MountTargets {
  private MountTargets() {}

  public static String of(JsonNode item) {
    if (item.isObject()) {
      return withoutSlash(item.path("target").asText());
    }
    // Neither the options after a target nor a variable's default start with a slash after a colon.
    String text = item.asText();
    return withoutSlash(text.substring(text.lastIndexOf(":/") + 1).split(":", 2)[0]);
  }

  private static String withoutSlash(String path) {
    return path.replaceFirst("(?<=.)/+$", "");
  }
}
