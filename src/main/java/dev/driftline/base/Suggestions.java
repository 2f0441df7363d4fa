package dev.driftline.base;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds what a misspelt name was meant to be. */
public final class Suggestions {
  private static final int LONGEST_COMPARED = 100;

  private Suggestions() {}

  /** A sentence to append to an error, or nothing when no name is near. */
  public static String didYouMean(String written, Collection<String> valid) {
    return nearest(written, valid)
        .filter(name -> distance(written, name) <= Math.max(2, name.length() / 2))
        .map(name -> " Did you mean \"" + name + "\"?")
        .orElse("");
  }

  public static Optional<String> nearest(String written, Collection<String> valid) {
    return valid.stream().sorted().min(Comparator.comparingInt(name -> distance(written, name)));
  }

  /** Edits needed, where swapping two neighbours counts as one. */
  private static int distance(String written, String valid) {
    String a = shortened(written);
    String b = shortened(valid);
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }

  private static String shortened(String name) {
    return name.substring(0, Math.min(name.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
  }
}
