package dev.driftline.desired.compose.load;

import dev.driftline.desired.compose.schema.Identity;
import dev.driftline.desired.compose.schema.Shape;
import dev.driftline.desired.compose.schema.Syntax;
import dev.driftline.desired.compose.schema.Trait;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Node.Mapping;
import dev.driftline.desired.compose.tree.Node.Scalar;
import dev.driftline.desired.compose.tree.Node.Sequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lays one tree in the long syntax over another. Neither is changed. */
final class Merge {
  private Merge() {}

  /** {@code shape} is null inside an extension. */
  static Node over(Node base, Node later, @Nullable Shape shape) {
    if (later.isNull() && later.equals(Scalar.ABSENT)) {
      return base;
    }
    if (base.isNull() || (shape != null && replaces(base, later, shape))) {
      return later;
    }
    if (later.isNull()) {
      return base;
    }
    if (base instanceof Mapping && later instanceof Mapping) {
      return mappings(base, later, shape);
    }
    if (base instanceof Sequence && later instanceof Sequence) {
      return shape != null && shape.syntax() == Syntax.POOLS
          ? pools(base, later, shape)
          : lists(base, later, shape);
    }
    return later;
  }

  /** Of items with one identity, the last, in the place of the first. */
  static List<Node> distinct(List<Node> items, Shape list) {
    if (list.identity() == Identity.NONE || items.size() < 2) {
      return items;
    }
    Map<String, Node> byIdentity = new LinkedHashMap<>();
    for (Node item : items) {
      byIdentity.put(identity(item, list.identity()), item);
    }
    return new ArrayList<>(byIdentity.values());
  }

  private static boolean replaces(Node base, Node later, Shape shape) {
    boolean otherDriver =
        shape.syntax() == Syntax.LOGGING
            && base.has("driver")
            && later.has("driver")
            && !base.get("driver").text().equals(later.get("driver").text());
    return otherDriver || shape.is(Trait.REPLACED);
  }

  private static Node mappings(Node base, Node later, @Nullable Shape shape) {
    boolean pairs = shape != null && shape.syntax() == Syntax.PAIRS;
    Mapping merged =
        new Mapping(
            new LinkedHashMap<>(base.entries()), base.trace().plus(later.trace().uses()), pairs);
    for (Map.Entry<String, Node> entry : later.entries().entrySet()) {
      String key = entry.getKey();
      Node value = entry.getValue();
      merged.with(
          key, pairs ? value : over(base.get(key), value, shape == null ? null : shape.under(key)));
    }
    return merged;
  }

  private static Node lists(Node base, Node later, @Nullable Shape shape) {
    List<Node> items = new ArrayList<>(base.items());
    // What is already listed is not added again.
    Set<Object> present = new HashSet<>();
    items.forEach(item -> present.add(content(item)));
    for (Node item : later.items()) {
      if ((shape != null && shape.identity() != Identity.NONE) || present.add(content(item))) {
        items.add(item);
      }
    }
    return new Sequence(shape == null ? items : distinct(items, shape), base.trace());
  }

  /** A value without its traces, for comparing. */
  private static Object content(Node node) {
    return switch (node) {
      case Scalar scalar -> scalar.value();
      case Sequence sequence -> sequence.items().stream().map(Merge::content).toList();
      case Mapping mapping ->
          mapping.entries().entrySet().stream()
              .collect(Collectors.toMap(Map.Entry::getKey, entry -> content(entry.getValue())));
    };
  }

  /** Only the later file's pools remain, each laid over the earlier pool of its subnet. */
  private static Node pools(Node base, Node later, Shape shape) {
    Map<String, Node> bySubnet = new HashMap<>();
    base.items().forEach(pool -> bySubnet.put(pool.get("subnet").text(), pool));
    List<Node> pools = new ArrayList<>();
    for (Node pool : later.items()) {
      pools.add(
          over(
              bySubnet.getOrDefault(pool.get("subnet").text(), Scalar.ABSENT),
              pool,
              shape.element()));
    }
    return new Sequence(pools, later.trace());
  }

  private static String identity(Node item, Identity identity) {
    String text = item.text();
    return switch (identity) {
      case NONE, TEXT -> text;
      case KEY -> text.contains("=") ? text.substring(0, text.indexOf('=')) : text;
      case TARGET -> item.get("target").text();
      case PATH -> item.trace().base() + "\n" + item.get("path").text();
      case CONFIG -> textOr(item, "target", "/" + item.get("source").text());
      case SECRET -> textOr(item, "target", Defaults.SECRETS_FOLDER + item.get("source").text());
      // Compose tells published: 80 from published: "80".
      case PORT ->
          String.join(
              " ",
              textOr(item, "host_ip", "0.0.0.0"),
              item.get("published").value().getNodeType().name(),
              item.get("published").text(),
              item.get("target").text(),
              textOr(item, "protocol", "tcp"));
    };
  }

  private static String textOr(Node item, String key, String fallback) {
    return item.has(key) ? item.get(key).text() : fallback;
  }
}
