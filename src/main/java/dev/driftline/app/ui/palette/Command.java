package dev.driftline.app.ui.palette;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * One line of the palette.
 *
 * @param hint its shortcut, or what kind of row it goes to
 */
public record Command(String title, String hint, Runnable action) {
  private static final int MOST_SHOWN = 60;

  /** Those that hold every typed word: first where the title starts so, then in their order. */
  static List<Command> matching(List<Command> all, String typed) {
    String query = typed.strip().toLowerCase(Locale.ROOT);
    List<String> words = List.of(query.split("\\s+", -1));
    return all.stream()
        .filter(command -> words.stream().allMatch(command.lowerCase()::contains))
        .sorted(Comparator.comparing(command -> !command.lowerCase().startsWith(query)))
        .limit(MOST_SHOWN)
        .toList();
  }

  private String lowerCase() {
    return title.toLowerCase(Locale.ROOT);
  }
}
