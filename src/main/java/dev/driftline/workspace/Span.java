package dev.driftline.workspace;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Where a YAML value lies in its text. Aliases and merge keys are not followed.
 *
 * @param flow whether it is a collection in brackets
 * @param entries those of a mapping; null for any other value
 * @param items those of a list
 */
record Span(int start, int end, boolean flow, @Nullable List<Entry> entries, List<Span> items) {
  /** One key of a mapping, with its value. */
  record Entry(String name, Span key, Span value) {}

  /** The text must have passed the YAML reader, which bounds its size and depth. */
  static Span of(String text) {
    return new Scan(text).root();
  }

  List<Entry> children() {
    return entries == null ? List.of() : entries;
  }

  Optional<Entry> child(String name) {
    return children().stream().filter(entry -> entry.name.equals(name)).findFirst();
  }

  /** Empty unless the text itself spells out every key of the path. */
  Optional<Span> at(List<String> path) {
    return path.isEmpty()
        ? Optional.of(this)
        : child(path.getFirst()).flatMap(entry -> entry.value.at(path.subList(1, path.size())));
  }

  private static final class Scan {
    private final String text;
    private final Parser parser;
    private int codePoints;
    private int offset;

    Scan(String text) {
      this.text = text;
      LoadSettings settings =
          LoadSettings.builder()
              .setBufferSize(text.length() + 2)
              .setCodePointLimit(Integer.MAX_VALUE)
              .build();
      parser = new ParserImpl(settings, new StreamReader(settings, text));
    }

    Span root() {
      while (!parser.checkEvent(Event.ID.MappingStart)) {
        parser.next();
      }
      return value();
    }

    private Span value() {
      Event first = parser.next();
      int start = offsetOf(first.getStartMark().orElseThrow().getIndex());
      if (!(first instanceof CollectionStartEvent collection)) {
        int end = endOf(first);
        return new Span(
            start,
            start + text.substring(start, end).stripTrailing().length(),
            false,
            null,
            List.of());
      }
      boolean mapping = first.getEventId() == Event.ID.MappingStart;
      List<Entry> entries = new ArrayList<>();
      List<Span> items = new ArrayList<>();
      int end = start;
      while (!parser.checkEvent(mapping ? Event.ID.MappingEnd : Event.ID.SequenceEnd)) {
        String name = parser.peekEvent() instanceof ScalarEvent key ? key.getValue() : "";
        Span item = value();
        if (mapping) {
          entries.add(new Entry(name, item, value()));
        } else {
          items.add(item);
        }
        end = (mapping ? entries.getLast().value : item).end;
      }
      Event last = parser.next();
      boolean flow = collection.isFlow();
      return new Span(start, flow ? endOf(last) : end, flow, mapping ? entries : null, items);
    }

    private int endOf(Event event) {
      return offsetOf(event.getEndMark().orElseThrow().getIndex());
    }

    /** The parser counts code points. Stepping from the last answer keeps this linear. */
    private int offsetOf(int index) {
      offset = text.offsetByCodePoints(offset, index - codePoints);
      codePoints = index;
      return offset;
    }
  }
}
