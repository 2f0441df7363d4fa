package dev.driftline.app.ui.detail;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A value, split around the part in which it differs from another. */
record Emphasis(String before, String differing, String after) {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+|(?s:.)");

  /** Whole words are marked: {@code 2.14} against {@code 2.4} marks {@code 14}, not {@code 1}. */
  static Emphasis of(String value, String other) {
    if (value.equals(other)) {
      return new Emphasis(value, "", "");
    }
    List<String> words = words(value);
    List<String> others = words(other);
    int shorter = Math.min(words.size(), others.size());
    int start = 0;
    while (start < shorter && words.get(start).equals(others.get(start))) {
      start++;
    }
    int tail = 0;
    while (tail < shorter - start
        && words.get(words.size() - 1 - tail).equals(others.get(others.size() - 1 - tail))) {
      tail++;
    }
    int end = words.size() - tail;
    return new Emphasis(
        String.join("", words.subList(0, start)),
        String.join("", words.subList(start, end)),
        String.join("", words.subList(end, words.size())));
  }

  private static List<String> words(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).toList();
  }
}
