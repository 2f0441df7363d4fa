package dev.driftline.drift.secrets;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value of a project's model, cut open at its secrets.
 *
 * @param text what lies before, between and after them; empty if the value is secret as a whole and
 *     is not text
 */
public record Cut(List<String> path, List<String> text, List<Gap> gaps) {

  /**
   * Where one secret can be found again.
   *
   * @param name the variable or the {@code secret://} reference that supplied it, if any
   * @param place its field, the word before it, and how many secrets came earlier that share both
   */
  public record Gap(@Nullable String name, List<String> place) {}

  /** The value, with these in its gaps. */
  public String filled(List<String> values) {
    StringBuilder whole = new StringBuilder(text.getFirst());
    for (int i = 0; i < values.size(); i++) {
      whole.append(values.get(i)).append(text.get(i + 1));
    }
    return whole.toString();
  }

  /** Whether the text is this value but for its secrets. */
  public boolean fits(String value) {
    int at = text.getFirst().length();
    for (String between : text.subList(1, text.size() - 1)) {
      int found = value.indexOf(between, at + 1);
      if (found < 0) {
        return false;
      }
      at = found + between.length();
    }
    return value.startsWith(text.getFirst())
        && value.endsWith(text.getLast())
        && at < value.length() - text.getLast().length();
  }
}
