package dev.driftline.base.yaml;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.parser.Parser;

/**
 * Where a YAML value lies in its text, with its anchor and tag. Aliases and merge keys are not
 * followed.
 *
 * @param flow whether it is a collection in brackets
 * @param entries those of a mapping; null for any other value
 * @param items those of a list
 */
public record Span(
    int start, int end, boolean flow, @Nullable List<Entry> entries, List<Span> items) {
  /** One key of a mapping, with its value. */
  public record Entry(String name, Span key, Span value) {}

  /** The text must have passed {@link YamlReader}, which bounds its size and depth. */
  public static List<Span> documents(String text) {
    return new Scan(text).documents();
  }

  public List<Entry> children() {
    return entries == null ? List.of() : entries;
  }

  public Optional<Entry> child(String name) {
    return children().stream().filter(entry -> entry.name.equals(name)).findFirst();
  }

  /** Empty unless the text itself spells out every key of the path. */
  public Optional<Span> at(List<String> path) {
    return path.isEmpty()
        ? Optional.of(this)
        : child(path.getFirst()).flatMap(entry -> entry.value.at(path.subList(1, path.size())));
  }

  private static final class Scan {
    private final String text;
    private final YamlEvents events;
    private final Parser parser;
    private int parsed;
    private int offset;

    Scan(String text) {
      this.text = text;
      events = new YamlEvents(TextDecoder.withPlainLineEnds(text));
      parser = events.parser();
    }

    List<Span> documents() {
      List<Span> documents = new ArrayList<>();
      while (parser.hasNext()) {
        if (parser.next().getEventId() == Event.ID.DocumentStart) {
          documents.add(value());
        }
      }
      return documents;
    }

    private Span value() {
      Event first = parser.next();
      int start = offsetOf(first.getStartMark());
      if (!(first instanceof CollectionStartEvent collection)) {
        int length = text.substring(start, offsetOf(first.getEndMark())).stripTrailing().length();
        return new Span(start, start + length, false, null, List.of());
      }
      boolean mapping = first.getEventId() == Event.ID.MappingStart;
      List<Entry> entries = new ArrayList<>();
      List<Span> items = new ArrayList<>();
      int end = start;
      while (!parser.checkEvent(mapping ? Event.ID.MappingEnd : Event.ID.SequenceEnd)) {
        String name = parser.peekEvent() instanceof ScalarEvent key ? events.text(key) : "";
        Span item = value();
        if (mapping) {
          entries.add(new Entry(name, item, value()));
        } else {
          items.add(item);
        }
        end = (mapping ? entries.getLast().value : item).end;
      }
      int closed = offsetOf(parser.next().getEndMark());
      // A lone pair in a list, as in [a: 1], has no brace to end at.
      boolean bracketed = collection.isFlow() && text.startsWith(mapping ? "}" : "]", closed - 1);
      return new Span(
          start, bracketed ? closed : end, collection.isFlow(), mapping ? entries : null, items);
    }

    /**
     * The parser counts code points, and CRLF as one. Stepping from the last answer keeps this
     * linear.
     */
    private int offsetOf(Optional<Mark> mark) {
      int index = mark.orElseThrow().getIndex();
      for (; parsed < index; parsed++) {
        offset +=
            text.startsWith("\r\n", offset) ? 2 : Character.charCount(text.codePointAt(offset));
      }
      for (; parsed > index; parsed--) {
        offset -=
            text.startsWith("\r\n", offset - 2)
                ? 2
                : Character.charCount(text.codePointBefore(offset));
      }
      return offset;
    }
  }
}
