package dev.driftline.desired.compose.load;

import dev.driftline.base.Origin;
import dev.driftline.desired.compose.schema.Shape;
import dev.driftline.desired.compose.schema.Syntax;
import dev.driftline.desired.compose.schema.Trait;
import dev.driftline.desired.compose.syntax.ShellWords;
import dev.driftline.desired.compose.syntax.SyntaxException;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Node.Mapping;
import dev.driftline.desired.compose.tree.Node.Scalar;
import dev.driftline.desired.compose.tree.Node.Sequence;
import dev.driftline.desired.compose.tree.Sources;
import dev.driftline.desired.compose.tree.Trace;
import dev.driftline.desired.compose.tree.Where;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** Rewrites one attribute from a short spelling into its long one. */
record ShortSyntax(Sources sources) {

  /** Returns the node itself if it is long already, or is of a kind that fits neither spelling. */
  Node lengthen(Node node, Shape shape, Where where) {
    boolean isText = node.value().isTextual();
    boolean isList = node instanceof Sequence;
    if (isText && !shape.shorthand().isEmpty()) {
      return Mapping.empty(node.trace().part()).with(shape.shorthand(), node);
    }
    try {
      return switch (shape.syntax()) {
        case PLAIN, ULIMIT, LOGGING, POOLS -> node;
        case SINGLE ->
            node instanceof Scalar ? new Sequence(List.of(node), node.trace().part()) : node;
        case NAMES, DEPENDENCIES -> isList ? names(node, shape, where) : node;
        case PAIRS -> isList ? pairs(node, shape, where) : node;
        case HOSTS -> node instanceof Mapping ? hosts(node, where) : node;
        case PORTS -> isList ? ShortMappings.ports(node, where, sources.budget()) : node;
        case MOUNT -> isText ? ShortMappings.mount(node) : node;
        case DEVICE -> isText ? ShortMappings.device(node, where) : node;
        case COMMAND -> isText ? command(node, where) : node;
        case TEST -> isText ? words(List.of("CMD-SHELL", node.text()), node) : node;
        case GPUS ->
            node.text().equals("all")
                ? new Sequence(
                    List.of(Mapping.empty(node.trace().part()).with("count", node)),
                    node.trace().part())
                : node;
        case RESOURCE -> node.get("external") instanceof Mapping ? external(node, where) : node;
      };
    } catch (SyntaxException e) {
      throw where.fault(node, e.getMessage());
    }
  }

  private static Node names(Node list, Shape shape, Where where) {
    Mapping named = Mapping.empty(list.trace());
    for (Node item : list.items()) {
      Trace trace = item.trace();
      named.with(
          textOf(item, "names", where),
          shape.syntax() == Syntax.NAMES
              ? Scalar.nothing(trace)
              : Mapping.empty(trace)
                  .with("condition", Scalar.of("service_started", trace.part()))
                  .with("required", Scalar.of(true, trace.part())));
    }
    return named;
  }

  private static Node pairs(Node list, Shape shape, Where where) {
    Mapping pairs = new Mapping(new LinkedHashMap<>(), list.trace(), true);
    for (Node item : list.items()) {
      String pair = textOf(item, "KEY=value", where);
      int equals = pair.indexOf('=');
      String key = equals < 0 ? pair : pair.substring(0, equals);
      if (shape.element().is(Trait.KEPT) && !key.equals(key.stripTrailing())) {
        throw where.fault(
            item, "has a name that ends in a space. Write KEY=value, with no space before the =");
      }
      pairs.with(
          key,
          equals < 0
              ? Scalar.nothing(item.trace())
              : Scalar.of(pair.substring(equals + 1), item.trace()));
    }
    return pairs;
  }

  private static Node hosts(Node mapping, Where where) {
    List<Node> hosts = new ArrayList<>();
    mapping
        .entries()
        .forEach((host, addresses) -> {
          for (Node address :
              addresses instanceof Sequence ? addresses.items() : List.of(addresses)) {
            hosts.add(Scalar.of(host + "=" + textOf(address, "addresses", where), address.trace()));
          }
        });
    return new Sequence(hosts, mapping.trace());
  }

  private Node command(Node line, Where where) {
    ShellWords split = ShellWords.split(line.text());
    Origin origin = line.trace().origin();
    sources.budget().spend(split.words().size(), 0, origin);
    if (split.cutShort()) {
      sources.warn(
          origin,
          where
              + " ends at its first unquoted ; & | < or >, because no shell runs it. Wrap it in sh -c \"...\".");
    }
    return words(split.words(), line);
  }

  private static Node words(List<String> words, Node line) {
    List<Node> items = new ArrayList<>();
    Trace part = line.trace().part();
    for (String word : words) {
      items.add(Scalar.of(word, part));
    }
    return new Sequence(items, line.trace());
  }

  private static Node external(Node resource, Where where) {
    Node external = resource.get("external");
    Mapping modern = Mapping.copyOf(resource).with("external", Scalar.of(true, external.trace()));
    if (!external.has("name")) {
      return modern;
    }
    if (resource.has("name") && !resource.get("name").text().equals(external.get("name").text())) {
      throw where.fault(external, "has both name and external.name. Keep only name");
    }
    return modern.with("name", external.get("name"));
  }

  private static String textOf(Node item, String form, Where where) {
    if (!item.value().isTextual()) {
      throw where.fault(
          item, "must list " + form + " as text. Quote an item that is a number or holds \": \"");
    }
    return item.text();
  }
}
