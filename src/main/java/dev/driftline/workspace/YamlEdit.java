package dev.driftline.workspace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.model.DriftlineException;
import dev.driftline.model.InputException;
import dev.driftline.model.Origin;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Changes one value of a YAML file and leaves every other byte. The result is read again, and
 * refused unless it means exactly the old file with that one change.
 */
final class YamlEdit {
  private YamlEdit() {}

  /** A null {@code value} removes the key. */
  static byte[] apply(byte[] bytes, Path file, List<String> path, @Nullable JsonNode value) {
    ObjectNode wanted = meaning(bytes, file);
    String before = YamlStyle.CANONICAL.flow(wanted);
    change(wanted, path, value);
    if (YamlStyle.CANONICAL.flow(wanted).equals(before)) {
      return bytes;
    }
    SavedText saved = SavedText.of(bytes, file);
    YamlText text = new YamlText(saved.text());
    byte[] edited = saved.encode(edit(text, text.root(), wanted, path));
    if (!means(edited, file, wanted)) {
      throw new InputException(
          new Origin(file, 0),
          "cannot change "
              + String.join(".", path)
              + " without changing something else, such as a value shared through a YAML anchor."
              + " Edit the file by hand.");
    }
    return edited;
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
          .flow(meaning(bytes, file))
          .equals(YamlStyle.CANONICAL.flow(wanted));
    } catch (InputException broken) {
      return false;
    }
  }

  private static ObjectNode meaning(byte[] bytes, Path file) {
    return (ObjectNode) YamlStyle.tree(Workspaces.document(bytes, file));
  }
}
