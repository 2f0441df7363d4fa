package dev.driftline.base.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Origin;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A YAML value, with aliases and merge keys resolved. */
public sealed interface YamlNode {
  Origin origin();

  /** A tag of the file's own, such as {@code !reset}; empty for none. */
  String tag();

  /** What a scalar's spelling, or its standard tag, makes it. */
  enum Type {
    STRING,
    INTEGER,
    FLOAT,
    BOOLEAN,
    NULL
  }

  /**
   * {@code text} is as written, so {@code 0440} stays {@code 0440}. {@code plain} is false if
   * quotes or a tag make it text.
   */
  record Scalar(String text, Type type, Origin origin, String tag, boolean plain)
      implements YamlNode {
    /** The typed value, in which {@code 0440} is 288. */
    public JsonNode value() {
      return ScalarTypes.value(text, type);
    }

    @Override
    public String toString() {
      return type + " at " + origin; // the text may be a secret
    }
  }

  /** A list. */
  record Sequence(List<YamlNode> items, Origin origin, String tag) implements YamlNode {}

  /** Entries by key, in the order of the file. */
  record Mapping(Map<String, Entry> entries, Origin origin, String tag) implements YamlNode {
    public Optional<YamlNode> get(String key) {
      return Optional.ofNullable(entries.get(key)).map(Entry::value);
    }
  }

  /** One key of a mapping; {@code origin} is the key's. */
  record Entry(String key, Origin origin, YamlNode value) {}
}
