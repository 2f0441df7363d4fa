package dev.driftline.desired.compose.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reads {@code compose.outline}, whose first lines describe its form. */
final class Outline {
  static final Shape PROJECT = new Outline().project();

  private final Deque<String> lines = new ArrayDeque<>();
  private final Map<String, Shape> definitions = new HashMap<>();

  private Outline() {}

  private Shape project() {
    try (InputStream in =
        Objects.requireNonNull(Outline.class.getResourceAsStream("compose.outline"))) {
      for (String line : new String(in.readAllBytes(), UTF_8).split("\n", -1)) {
        if (!line.isBlank() && !line.startsWith("#")) {
          lines.add(line);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    readLevel("", definitions);
    return defined("@project");
  }

  private void readLevel(String indent, Map<String, Shape> shapes) {
    while (!lines.isEmpty() && lines.getFirst().startsWith(indent)) {
      List<String> words = List.of(lines.removeFirst().strip().split(" ", -1));
      Map<String, Shape> children = new LinkedHashMap<>();
      readLevel(indent + "  ", children);
      String type = words.get(1);
      Shape base =
          type.startsWith("@")
              ? defined(type)
              : new Shape(
                  Type.valueOf(constant(type)),
                  Collections.unmodifiableMap(children),
                  Set.of(),
                  Syntax.PLAIN,
                  Identity.NONE,
                  "",
                  List.of(),
                  List.of());
      shapes.put(
          words.getFirst(),
          words.size() == 2 ? base : refined(base, words.subList(2, words.size())));
    }
  }

  private Shape defined(String name) {
    return Objects.requireNonNull(definitions.get(name), name);
  }

  private static Shape refined(Shape base, List<String> words) {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    traits.addAll(base.traits());
    Syntax syntax = base.syntax();
    Identity identity = base.identity();
    String shorthand = base.shorthand();
    List<String> choices = base.choices();
    List<Integer> range = base.range();
    for (String word : words) {
      int equals = word.indexOf('=');
      String value = word.substring(equals + 1);
      switch (word.substring(0, equals + 1)) {
        case "syntax=" -> syntax = Syntax.valueOf(constant(value));
        case "identity=" -> identity = Identity.valueOf(constant(value));
        case "short=" -> shorthand = value;
        case "of=" -> choices = List.of(value.split("\\|", -1));
        case "range=" -> {
          int dots = value.indexOf("..");
          range =
              List.of(
                  Integer.valueOf(value.substring(0, dots)),
                  Integer.valueOf(value.substring(dots + 2)));
        }
        default -> traits.add(Trait.valueOf(constant(word)));
      }
    }
    return new Shape(
        base.type(),
        base.children(),
        Collections.unmodifiableSet(traits),
        syntax,
        identity,
        shorthand,
        choices,
        range);
  }

  private static String constant(String word) {
    return word.toUpperCase(Locale.ROOT).replace('-', '_');
  }
}
