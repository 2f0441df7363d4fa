package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Value;
import dev.driftline.mode.compose.translate.Capabilities;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Capabilities and security options. */
final class Security {
  private static final int DIGEST_SHOWN = 12;

  private Security() {}

  static @Nullable Value added(Side side) {
    List<String> add = capabilities(side, "CapAdd");
    return side.comparison().inventory().podman()
        ? Value.unordered(Podman.added(add))
        : Value.listing(add);
  }

  static @Nullable Value dropped(Side side) {
    List<String> drop = capabilities(side, "CapDrop");
    return side.comparison().inventory().podman()
        ? Value.unordered(Podman.dropped(capabilities(side, "CapAdd"), drop))
        : Value.listing(drop);
  }

  private static List<String> capabilities(Side side, String key) {
    return side.host(key).isEmpty()
        ? List.of()
        : Capabilities.normalise(side.host(key)).stream()
            .map(name -> name.replaceFirst("^CAP_", ""))
            .distinct()
            .sorted()
            .toList();
  }

  static @Nullable Value options(Side side) {
    JsonNode masked = side.host("MaskedPaths");
    boolean unconfined =
        masked.isArray() && masked.isEmpty() && !side.host("Privileged").asBoolean();
    if (!unconfined && side.host("SecurityOpt").isEmpty()) {
      return null;
    }
    Comparison comparison = side.comparison();
    boolean labelsFromEngine =
        comparison.either(Security::sharesLabel)
            && written(comparison.desired()).noneMatch(Security::isLabel);
    return Value.unordered(
        Stream.concat(
            written(side).filter(option -> !(labelsFromEngine && isLabel(option))),
            unconfined ? Stream.of("systempaths=unconfined") : Stream.of()));
  }

  static boolean has(Side side, String option) {
    return written(side).anyMatch(option::equals);
  }

  /** The engine then adds SELinux labels, unless the request has some. */
  private static boolean sharesLabel(Side side) {
    return side.host("Privileged").asBoolean()
        || Stream.of("PidMode", "IpcMode")
            .map(key -> side.host(key).asText())
            .anyMatch(mode -> mode.equals("host") || mode.startsWith("container:"));
  }

  private static boolean isLabel(String option) {
    return option.startsWith("label=");
  }

  private static Stream<String> written(Side side) {
    return Json.strings(side.host("SecurityOpt")).stream()
        .map(option -> option.contains("=") ? option : option.replaceFirst(":", "="))
        .map(option -> option.equals("no-new-privileges") ? option + "=true" : option)
        .filter(option -> !option.equals("no-new-privileges=false"))
        .map(option -> option.startsWith("seccomp={") ? profile(option.split("=", 2)[1]) : option);
  }

  private static String profile(String json) {
    try {
      return "seccomp=profile "
          + Hashes.sha256(Json.compact(Json.parse(json))).substring(0, DIGEST_SHOWN);
    } catch (IOException e) {
      return "seccomp=" + json;
    }
  }
}
