package dev.driftline.app.ui.overview;

import dev.driftline.app.ui.state.Subject;
import java.util.List;
import java.util.Locale;

/**
 * What the operator has asked to see.
 *
 * @param words those of the search, in lower case
 */
record Filter(StatusFilter status, List<String> words, Place place) {
  static Filter of(StatusFilter status, String search, Place place) {
    return new Filter(
        status,
        search.isBlank()
            ? List.of()
            : List.of(search.strip().toLowerCase(Locale.ROOT).split("\\s+", -1)),
        place);
  }

  /** Whether it picks rows out of their stacks, which then need to be open. */
  boolean picksRows() {
    return status != StatusFilter.ALL || !words.isEmpty();
  }

  /** Whether the search and the place admit a subject, whatever its status. */
  boolean finds(Subject subject, String names) {
    for (String word : words) {
      if (!names.contains(word)) {
        return false;
      }
    }
    return place.holds(subject);
  }
}
