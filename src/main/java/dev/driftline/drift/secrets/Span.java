package dev.driftline.drift.secrets;

import dev.driftline.base.Shown;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A stretch of text to mask. */
record Span(int start, int end) {
  /** The value at {@code start}: what its quotes enclose, or else all up to {@code end}. */
  static Span ofValue(String text, int start, int end) {
    if (!text.startsWith("\"", start) && !text.startsWith("'", start)) {
      return new Span(start, Math.max(start, end));
    }
    char quote = text.charAt(start);
    int at = start + 1;
    while (at < text.length() && text.charAt(at) != quote && text.charAt(at) != '\n') {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return new Span(start + 1, Math.min(at, text.length()));
  }

  /** Where the first of {@code stops} lies, or else the end. */
  static int until(String text, int from, String stops) {
    int at = from;
    while (at < text.length() && stops.indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return at;
  }

  String of(String text) {
    return text.substring(start, end);
  }

  /** One span for each line that this one touches. */
  Stream<Span> byLine(String text) {
    List<Span> lines = new ArrayList<>();
    for (int from = start; from < end; from++) {
      int to = from;
      while (to < end && text.charAt(to) != '\n') {
        to++;
      }
      lines.add(new Span(from, to));
      from = to;
    }
    return lines.stream();
  }

  /** Spans that overlap become one mask. */
  static String mask(String text, List<Span> spans) {
    return replace(text, spans, _ -> Shown.MASK);
  }

  static String replace(String text, List<Span> spans, UnaryOperator<String> standIn) {
    if (spans.isEmpty()) {
      return text;
    }
    StringBuilder masked = new StringBuilder();
    int done = 0;
    for (Span span : merged(spans)) {
      masked.append(text, done, span.start).append(standIn.apply(span.of(text)));
      done = span.end;
    }
    return masked.append(text, done, text.length()).toString();
  }

  /** In order, with none empty and none overlapping. */
  static List<Span> merged(List<Span> spans) {
    List<Span> merged = new ArrayList<>();
    for (Span span :
        spans.stream()
            .filter(span -> span.start < span.end)
            .sorted(Comparator.comparingInt(Span::start))
            .toList()) {
      Span first =
          merged.isEmpty() || span.start >= merged.getLast().end ? span : merged.removeLast();
      merged.add(new Span(first.start, Math.max(first.end, span.end)));
    }
    return merged;
  }
}
