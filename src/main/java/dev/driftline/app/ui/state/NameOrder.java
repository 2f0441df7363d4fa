package dev.driftline.app.ui.state;

import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Orders names as people count: {@code web2} comes before {@code web10}. */
public final class NameOrder {
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final int DIGITS = 20;

  private NameOrder() {}

  /** Each name once. */
  public static List<String> of(Collection<String> names) {
    TreeMap<String, String> byKey = new TreeMap<>();
    names.forEach(name -> byKey.put(padded(name) + '\0' + name, name));
    return List.copyOf(byKey.values());
  }

  private static String padded(String name) {
    return NUMBER
        .matcher(name)
        .replaceAll(number -> "0".repeat(Math.max(0, DIGITS - number.group().length())) + "$0");
  }
}
