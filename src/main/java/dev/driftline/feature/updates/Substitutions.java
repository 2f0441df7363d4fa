package dev.driftline.feature.updates;

import dev.driftline.base.ImageReference;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The ways in which a text might be what spells a tag or a digest. Each replaces one occurrence and
 * keeps every other character, so quotes, comments and anchors stay. Only loading the stack again
 * tells which one is right.
 */
public final class Substitutions {
  private static final Pattern TOKEN = Pattern.compile("\\d++|\\D");

  /** One text in place of another. */
  public record Pair(String old, String replacement) {
    /** Where {@code old} stands in a line, and is not part of a longer number. */
    public Stream<String> in(String line) {
      return Pattern.compile("(?<!\\d(?=\\d))" + Pattern.quote(old) + "(?!(?<=\\d)\\d)")
          .matcher(line)
          .results()
          .map(found ->
              line.substring(0, found.start()) + replacement + line.substring(found.end()));
    }
  }

  private Substitutions() {}

  /**
   * An image's name with another tag, spelled as before. {@code digest} takes the place of a pin.
   */
  public static String retagged(String image, String tag, String digest) {
    String name = unpinned(image);
    String tagged =
        tag.equals(ImageReference.parse(name).tag()) ? name : untagged(name) + ":" + tag;
    return tagged + (image.contains("@") ? "@" + digest : "");
  }

  /**
   * The names that lead from one to the other, which is the last. Tag and pin change in turn, as
   * they may lie apart.
   */
  public static List<String> steps(String from, String to) {
    return Stream.of(unpinned(to) + from.substring(unpinned(from).length()), to)
        .distinct()
        .filter(step -> !step.equals(from))
        .toList();
  }

  /** For one of the {@link #steps}, the likeliest first. */
  public static List<Pair> between(String from, String to) {
    String name = unpinned(from);
    if (name.equals(unpinned(to))) {
      return List.of(
          new Pair(
              from.substring(from.lastIndexOf(':') + 1), to.substring(to.lastIndexOf(':') + 1)));
    }
    String repository = untagged(name);
    String old = name.substring(repository.length());
    String now = unpinned(to).substring(untagged(unpinned(to)).length());
    if (old.isEmpty() || now.isEmpty()) {
      String last = repository.substring(repository.lastIndexOf('/') + 1);
      return List.of(new Pair(last + old, last + now));
    }
    // A variable may hold a part of the tag, as in ${VERSION}-alpine.
    return Stream.of(
            new Pair(old.substring(1), now.substring(1)), core(old.substring(1), now.substring(1)))
        .distinct()
        .toList();
  }

  /** Without what both start and end with, but never empty. */
  private static Pair core(String old, String now) {
    List<String> one = TOKEN.matcher(old).results().map(MatchResult::group).toList();
    List<String> other = TOKEN.matcher(now).results().map(MatchResult::group).toList();
    while (one.size() > 1 && other.size() > 1 && one.getLast().equals(other.getLast())) {
      one = one.subList(0, one.size() - 1);
      other = other.subList(0, other.size() - 1);
    }
    while (one.size() > 1 && other.size() > 1 && one.getFirst().equals(other.getFirst())) {
      one = one.subList(1, one.size());
      other = other.subList(1, other.size());
    }
    return new Pair(String.join("", one), String.join("", other));
  }

  private static String unpinned(String image) {
    return image.replaceFirst("@.*", "");
  }

  private static String untagged(String name) {
    return name.replaceFirst(":[^:/]*$", "");
  }
}
