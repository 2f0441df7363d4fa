package dev.driftline.secrets;

import dev.driftline.model.Shown;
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
    for (Span span :
        spans.stream()
            .filter(span -> span.start < span.end)
            .sorted(Comparator.comparingInt(Span::start))
            .toList()) {
      if (span.start >= done) {
        masked.append(text, done, span.start).append(Shown.MASK);
      }
      done = Math.max(done, span.end);
    }
    return masked.append(text, done, text.length()).toString();
  }
}
