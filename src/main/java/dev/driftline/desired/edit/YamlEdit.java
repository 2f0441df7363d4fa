package dev.driftline.desired.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.InputException;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.base.yaml.Span;
import dev.driftline.base.yaml.TextDecoder;
import dev.driftline.base.yaml.YamlNode;
import dev.driftline.base.yaml.YamlReader;
import dev.driftline.desired.workspace.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Changes one value of a YAML file and leaves every other byte. The result is read again, and
 * refused unless it means exactly the old file with that one change.
 */
public final class YamlEdit {
  private YamlEdit() {}

  /** A null {@code value} removes the key. */
  public static byte[] apply(byte[] bytes, Path file, List<String> path, @Nullable JsonNode value) {
    return apply(bytes, new Origin(file, 0), path, value);
  }

  /** Of several documents, {@code place} picks the one that holds its line. */
  public static byte[] apply(
      byte[] bytes, Origin place, List<String> path, @Nullable JsonNode value) {
    Path file = place.file();
    List<YamlNode> documents = YamlReader.read(bytes, file);
    int document = documentAt(documents, place);
    ArrayNode all = trees(documents);
    ObjectNode wanted = (ObjectNode) all.get(document);
    JsonNode old = at(wanted, path).deepCopy();
    String before = YamlStyle.CANONICAL.flow(wanted);
    change(wanted, path, value);
    if (YamlStyle.CANONICAL.flow(wanted).equals(before)) {
      return bytes;
    }
    String original = TextDecoder.verbatim(bytes, file);
    YamlText text = new YamlText(original, document);
    boolean byItem =
        old.isArray()
            && !old.isEmpty()
            && value != null
            && value.isArray()
            && !value.isEmpty()
            && text.root().at(path).filter(list -> list.items().size() == old.size()).isPresent();
    byte[] edited =
        TextDecoder.encodeLike(
            bytes,
            byItem
                ? ListEdit.apply(original, document, path, old, at(wanted, path))
                : edit(text, text.root(), wanted, path));
    if (!means(edited, file, all)) {
      throw new InputException(
          new Origin(file, 0),
          "cannot change "
              + String.join(".", path)
              + " without changing something else, such as a value shared through a YAML anchor."
              + " Edit the file by hand.");
    }
    return edited;
  }

  /** Removes a key, with the mappings that it leaves empty below the first {@code depth} levels. */
  public static byte[] prune(byte[] bytes, Origin place, List<String> path, int depth) {
    JsonNode tree = meaning(bytes, place);
    int end = path.size();
    while (end - 1 > depth && at(tree, path.subList(0, end - 1)).size() == 1) {
      end--;
    }
    return at(tree, path).isMissingNode() ? bytes : apply(bytes, place, path.subList(0, end), null);
  }

  /**
   * Whether a collection on the path is an alias or merged in, so that an edit would have to copy
   * it.
   */
  public static boolean isBorrowed(byte[] bytes, Origin place, List<String> path) {
    JsonNode tree = meaning(bytes, place);
    Span root =
        Span.documents(TextDecoder.verbatim(bytes, place.file()))
            .get(documentAt(YamlReader.read(bytes, place.file()), place));
    return IntStream.rangeClosed(1, path.size())
        .mapToObj(end -> path.subList(0, end))
        .anyMatch(part ->
            !at(tree, part).isEmpty()
                && root.at(part)
                    .filter(span -> span.entries() != null || !span.items().isEmpty())
                    .isEmpty());
  }

  /** A missing node where the path leads nowhere. */
  public static JsonNode at(JsonNode tree, List<String> path) {
    JsonNode node = tree;
    for (String key : path) {
      node = node.path(key);
    }
    return node;
  }

  private static void change(ObjectNode mapping, List<String> path, @Nullable JsonNode value) {
    String key = path.getFirst();
    List<String> rest = path.subList(1, path.size());
    if (rest.isEmpty() && value == null) {
      mapping.remove(key);
    } else if (rest.isEmpty()) {
      mapping.set(key, value);
    } else if (mapping.get(key) instanceof ObjectNode inner) {
      change(inner, rest, value);
    } else if (value != null) {
      if (mapping.hasNonNull(key)) {
        throw new DriftlineException(
            Setting.quoted(key) + " is not a mapping, so it can hold no key.");
      }
      change(mapping.putObject(key), rest, value);
    }
  }

  /** Goes as deep as the text spells the path out, and writes what is wanted there. */
  private static String edit(YamlText text, Span mapping, ObjectNode wanted, List<String> path) {
    String key = path.getFirst();
    Span.Entry entry = mapping.child(key).orElse(null);
    JsonNode value = wanted.get(key);
    if (entry == null) {
      // A merged-in key cannot be removed; writing it as null fails the check, as it should.
      return text.add(mapping, key, value == null ? wanted.nullNode() : value);
    }
    if (value == null) {
      return text.remove(mapping, entry);
    }
    if (path.size() == 1 || entry.value().entries() == null) {
      return text.replace(mapping, entry, value);
    }
    if (value.isEmpty() && !entry.value().flow()) {
      wanted.putNull(key); // how a block mapping reads once its last entry is gone
    }
    return edit(text, entry.value(), (ObjectNode) value, path.subList(1, path.size()));
  }

  private static boolean means(byte[] bytes, Path file, JsonNode wanted) {
    try {
      return YamlStyle.CANONICAL
          .flow(trees(YamlReader.read(bytes, file)))
          .equals(YamlStyle.CANONICAL.flow(wanted));
    } catch (InputException broken) {
      return false;
    }
  }

  /** The file as it is written, with aliases and merge keys resolved. */
  public static ObjectNode meaning(byte[] bytes, Path file) {
    return meaning(bytes, new Origin(file, 0));
  }

  /** As above, for the document that holds a line. */
  public static ObjectNode meaning(byte[] bytes, Origin place) {
    List<YamlNode> documents = YamlReader.read(bytes, place.file());
    return (ObjectNode) YamlStyle.tree(documents.get(documentAt(documents, place)));
  }

  private static ArrayNode trees(List<YamlNode> documents) {
    return Json.array(documents, YamlStyle::tree);
  }

  /** The last mapping that starts by that line, or else the first. */
  private static int documentAt(List<YamlNode> documents, Origin place) {
    return IntStream.range(0, documents.size())
        .filter(at -> documents.get(at) instanceof YamlNode.Mapping)
        .reduce((earlier, at) -> documents.get(at).origin().line() <= place.line() ? at : earlier)
        .orElseThrow(() ->
            new InputException(
                place, "only a YAML mapping can be changed. Edit the file by hand."));
  }
}
