package dev.driftline.secrets;

import dev.driftline.model.Shown;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A stretch of text to mask. */
record Span(int start, int end) {
  /** Spans that overlap become one mask. */
  static String mask(String text, List<Span> spans) {
    if (spans.isEmpty()) {
      return text;
    }
    StringBuilder masked = new StringBuilder();
    int done = 0;
    for (Span span : merged(spans)) {
      masked.append(text, done, span.start).append(Shown.MASK);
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
