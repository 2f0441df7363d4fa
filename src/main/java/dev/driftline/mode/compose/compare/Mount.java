package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.ImageReference;
import dev.driftline.drift.fields.Value;
import java.util.List;

/**
 * One mount, however it was asked for.
 *
 * @param source empty for a tmpfs or an anonymous volume
 * @param options sorted, without defaults
 * @param place the part of {@code HostConfig} that holds it; empty for an image's volume
 * @param item as it stands there
 */
record Mount(
    String type, String source, String target, List<String> options, String place, JsonNode item) {
  boolean isAnonymous() {
    return type.equals("volume") && source.isEmpty();
  }

  boolean holdsData() {
    return (type.equals("volume") || type.equals("bind")) && !options.contains("ro");
  }

  boolean sameData(Mount other, Inventory host) {
    return identity(host).equals(other.identity(host)) && subpath().equals(other.subpath());
  }

  Value value(Inventory host) {
    if (Desktop.isOpaque(source)) {
      return Value.unreadable("The engine's virtual machine does not say which folder this is.");
    }
    String name =
        switch (type) {
          case "volume" -> isAnonymous() ? "anonymous volume" : source;
          case "bind" -> source;
          default -> (type + " " + source).strip();
        };
    String suffix = options.isEmpty() ? "" : " (" + String.join(", ", options) + ")";
    return Value.of(name + suffix, identity(host) + suffix);
  }

  private List<String> subpath() {
    return options.stream().filter(option -> option.startsWith("subpath=")).toList();
  }

  private String identity(Inventory host) {
    return type
        + " "
        + switch (type) {
          case "bind" -> Desktop.canonical(source, host);
          case "image" ->
              ImageReference.tryParse(source).map(ImageReference::canonical).orElse(source);
          default -> source;
        };
  }
}
