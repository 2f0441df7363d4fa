package dev.driftline.base.yaml;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.base.yaml.YamlNode.Entry;
import dev.driftline.base.yaml.YamlNode.Mapping;
import dev.driftline.base.yaml.YamlNode.Scalar;
import dev.driftline.base.yaml.YamlNode.Sequence;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.parser.Parser;

/** Builds trees from parser events. An alias shares its anchor's tree but counts at full size. */
final class TreeBuilder {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_VALUES = 300_000;
  private static final int MAX_CHARACTERS = 16_000_000;
  private static final String STANDARD_TAG = "tag:yaml.org,2002:";

  private record Anchored(YamlNode node, int values, int characters, int height) {}

  private final Parser parser;
  private final Path file;
  private final YamlEvents events;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private int values;
  private int characters;
  private int deepest;

  TreeBuilder(YamlEvents events, Path file) {
    this.events = events;
    this.parser = events.parser();
    this.file = file;
  }

  List<YamlNode> documents() {
    List<YamlNode> documents = new ArrayList<>();
    while (parser.hasNext()) {
      if (parser.next().getEventId() == Event.ID.DocumentStart) {
        documents.add(node(1));
      }
    }
    return List.copyOf(documents);
  }

  private YamlNode node(int depth) {
    NodeEvent event = (NodeEvent) parser.next();
    Origin origin = new Origin(file, SyntaxErrors.lineOf(event.getStartMark()));
    if (event instanceof AliasEvent alias) {
      return aliased(alias, origin, depth);
    }
    int valuesBefore = values;
    int charactersBefore = characters;
    int deepestBefore = deepest;
    deepest = depth;
    count(1, event instanceof ScalarEvent scalar ? scalar.getValue().length() : 0, depth, origin);
    YamlNode node =
        event instanceof ScalarEvent scalar
            ? scalar(scalar, origin)
            : collection((CollectionStartEvent) event, origin, depth);
    if (event.getAnchor().isPresent()) {
      anchors.put(
          event.getAnchor().get().getValue(),
          new Anchored(
              node, values - valuesBefore, characters - charactersBefore, deepest - depth));
    }
    deepest = Math.max(deepest, deepestBefore);
    return node;
  }

  private YamlNode aliased(AliasEvent alias, Origin origin, int depth) {
    Anchored anchored = anchors.get(alias.getAlias().getValue());
    if (anchored == null) {
      throw new InputException(
          origin,
          "this alias names no anchor that ends above it. If * is part of a value, quote the value.");
    }
    count(anchored.values(), anchored.characters(), depth + anchored.height(), origin);
    return anchored.node();
  }

  private void count(int moreValues, int moreCharacters, int depth, Origin origin) {
    values += moreValues;
    characters += moreCharacters;
    deepest = Math.max(deepest, depth);
    if (depth > MAX_DEPTH) {
      throw new InputException(
          origin, "values are nested deeper than the limit of " + MAX_DEPTH + " levels.");
    }
    if (values > MAX_VALUES || characters > MAX_CHARACTERS) {
      throw new InputException(
          origin,
          "with its aliases expanded, the file passes the limit of "
              + MAX_VALUES
              + " keys and values or "
              + MAX_CHARACTERS
              + " characters.");
    }
  }

  private Scalar scalar(ScalarEvent event, Origin origin) {
    String text = events.text(event);
    String tag = event.getTag().orElse("");
    boolean typed =
        tag.isEmpty() ? event.isPlain() : tag.startsWith(STANDARD_TAG) && !tag.endsWith(":str");
    return new Scalar(
        text, typed ? ScalarTypes.of(text) : YamlNode.Type.STRING, origin, ownTag(tag), typed);
  }

  private static String ownTag(String tag) {
    return tag.startsWith(STANDARD_TAG) || tag.equals("!") ? "" : tag;
  }

  private YamlNode collection(CollectionStartEvent start, Origin origin, int depth) {
    String tag = ownTag(start.getTag().orElse(""));
    YamlNode node =
        start.getEventId() == Event.ID.SequenceStart
            ? new Sequence(items(depth + 1), origin, tag)
            : new Mapping(entries(depth + 1), origin, tag);
    parser.next();
    return node;
  }

  private List<YamlNode> items(int depth) {
    List<YamlNode> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(node(depth));
    }
    return List.copyOf(items);
  }

  private Map<String, Entry> entries(int depth) {
    Map<String, Entry> entries = new LinkedHashMap<>();
    Map<String, Origin> written = new HashMap<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      boolean plainKey = parser.peekEvent() instanceof ScalarEvent event && event.isPlain();
      YamlNode first = node(depth);
      if (!(first instanceof Scalar key)) {
        throw new InputException(
            first.origin(),
            "a key must be text. If this is a value with {{ }} or [ ] in it, quote it.");
      }
      Origin earlier = written.put(key.text(), key.origin());
      if (earlier != null) {
        throw new InputException(
            key.origin(),
            "duplicate key \"" + key.text() + "\"; it is already on line " + earlier.line() + ".");
      }
      YamlNode value = node(depth);
      if (plainKey && key.text().equals("<<")) {
        merge(value, entries, key.origin());
      } else {
        entries.put(key.text(), new Entry(key.text(), key.origin(), value));
      }
    }
    return Collections.unmodifiableMap(entries);
  }

  private static void merge(YamlNode value, Map<String, Entry> entries, Origin origin) {
    for (YamlNode source : value instanceof Sequence list ? list.items() : List.of(value)) {
      if (!(source instanceof Mapping mapping)) {
        throw new InputException(origin, "the merge key << needs a mapping or a list of mappings.");
      }
      mapping.entries().forEach(entries::putIfAbsent);
    }
  }
}
