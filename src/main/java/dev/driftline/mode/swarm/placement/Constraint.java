package dev.driftline.mode.swarm.placement;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.SwarmNode;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.syntax.PortMapping;
import dev.driftline.mode.swarm.spec.SpecPaths;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** One placement constraint, such as {@code node.role == manager}. */
public record Constraint(String key, boolean equal, String value) {
  private static final String NODE_LABEL = "node.labels.";
  private static final String ENGINE_LABEL = "engine.labels.";

  public static Optional<Constraint> parse(String written) {
    boolean equal = written.contains("==");
    int at = written.indexOf(equal ? "==" : "!=");
    if (at < 0) {
      return Optional.empty();
    }
    String key = written.substring(0, at).strip();
    String lower = key.toLowerCase(Locale.ROOT);
    // Only a label's own name keeps its case.
    int folded =
        Stream.of(NODE_LABEL, ENGINE_LABEL)
            .filter(lower::startsWith)
            .findFirst()
            .orElse(key)
            .length();
    return Optional.of(
        new Constraint(
            key.substring(0, folded).toLowerCase(Locale.ROOT) + key.substring(folded),
            equal,
            written.substring(at + 2).strip()));
  }

  public static List<Constraint> of(JsonNode spec) {
    return Json.strings(spec.at(SpecPaths.PLACEMENT + "/Constraints")).stream()
        .flatMap(each -> parse(each).stream())
        .toList();
  }

  /** One text for all spellings. */
  public String canonical() {
    return key + (equal ? " == " : " != ") + value.toLowerCase(Locale.ROOT);
  }

  public boolean admits(SwarmNode node) {
    return offered(node)
        .flatMap(offered ->
            key.equals("node.ip") ? covers(offered) : Optional.of(offered.equalsIgnoreCase(value)))
        .map(matches -> matches == equal)
        .orElse(false);
  }

  String explain(SwarmNode node) {
    String offer =
        offered(node)
            .map(
                offered -> offered.isEmpty() ? "node has no such value" : "node reports " + offered)
            .orElse("which is no key that Swarm knows");
    return "wants " + key + (equal ? " == " : " != ") + value + ", " + offer;
  }

  /** Empty for an unknown key. */
  private Optional<String> offered(SwarmNode node) {
    JsonNode description = node.description();
    if (key.startsWith(NODE_LABEL)) {
      return Optional.of(node.label(key.substring(NODE_LABEL.length())));
    }
    if (key.startsWith(ENGINE_LABEL)) {
      return Optional.of(
          Json.text(description.at("/Engine/Labels").path(key.substring(ENGINE_LABEL.length()))));
    }
    return Optional.ofNullable(
        switch (key) {
          case "node.id" -> node.id();
          case "node.hostname" -> Json.text(description.path("Hostname"));
          case "node.ip" -> node.address();
          case "node.role" -> node.role();
          case "node.platform.os" -> Json.text(description.at("/Platform/OS"));
          case "node.platform.arch" -> Json.text(description.at("/Platform/Architecture"));
          default -> null;
        });
  }

  /** Empty when the value is neither an address nor a range, which no node satisfies. */
  private Optional<Boolean> covers(String address) {
    String[] parts = value.split("/", 2);
    if (!PortMapping.isAddress(parts[0]) || (parts.length > 1 && !parts[1].matches("\\d{1,3}"))) {
      return Optional.empty();
    }
    byte[] range = InetAddress.ofLiteral(parts[0]).getAddress();
    int free = parts.length > 1 ? range.length * Byte.SIZE - Integer.parseInt(parts[1]) : 0;
    if (free < 0) {
      return Optional.empty();
    }
    byte[] offered =
        PortMapping.isAddress(address) ? InetAddress.ofLiteral(address).getAddress() : new byte[0];
    return Optional.of(
        offered.length == range.length
            && new BigInteger(1, offered)
                .shiftRight(free)
                .equals(new BigInteger(1, range).shiftRight(free)));
  }
}
