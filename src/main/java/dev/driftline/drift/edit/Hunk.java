package dev.driftline.drift.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Origin;
import dev.driftline.drift.secrets.Secrets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The lines that an edit changes, for a person and for git. */
final class Hunk {
  private static final int CONTEXT = 3;

  private final FileEdit edit;

  private final List<String> before;
  private final List<String> after;
  private final List<String> maskedBefore;
  private final List<String> maskedAfter;
  private final int start;
  private final int tail;
  private final int context;

  Hunk(FileEdit edit, Secrets secrets) {
    this.edit = edit;
    maskedBefore = lines(secrets.document(edit.textBefore()));
    maskedAfter = lines(secrets.document(edit.textAfter()));
    before = lines(edit.textBefore());
    after = lines(edit.textAfter());
    start = alike(before, after);
    tail =
        alike(
            before.subList(start, before.size()).reversed(),
            after.subList(start, after.size()).reversed());
    context =
        IntStream.iterate(CONTEXT, lines -> lines >= 0, lines -> lines - 1)
            .filter(
                lines -> body(before, after, lines).equals(body(maskedBefore, maskedAfter, lines)))
            .findFirst()
            .orElse(-1);
  }

  int firstLine() {
    return start + 1;
  }

  boolean hasContext() {
    return context > 0;
  }

  List<String> preview() {
    return body(maskedBefore, maskedAfter, 0).stream().map(String::stripTrailing).toList();
  }

  /** The lines around the change stop short of any secret. */
  String patch(String path) {
    String whole = new String(edit.before(), UTF_8);
    if (context < 0 || !whole.endsWith(edit.textBefore())) {
      throw new DriftlineException(
          "No patch can be offered, as "
              + (context < 0
                  ? "the changed line also holds a secret"
                  : "git takes a UTF-16 file as binary")
              + ". Make this change at "
              + new Origin(edit.file(), firstLine())
              + " by hand: "
              + String.join("  ", preview()));
    }
    int from = Math.max(0, start - context);
    int cut = Math.max(0, tail - context);
    StringBuilder patch = new StringBuilder("--- a/" + path + "\t\n+++ b/" + path + "\t\n");
    patch.append(
        "@@ -"
            + range(from, before.size() - cut - from)
            + " +"
            + range(from, after.size() - cut - from)
            + " @@\n");
    String mark = from == 0 ? whole.substring(0, whole.length() - edit.textBefore().length()) : "";
    Set<Character> begun = new HashSet<>();
    for (String line : body(before, after, context)) {
      // A byte order mark is part of each side's first line.
      boolean first =
          !begun.contains(' ') && begun.add(line.charAt(0)) && (line.charAt(0) != ' ' || start > 0);
      patch.append(line.charAt(0)).append(first ? mark : "").append(line.substring(1));
      patch.append(line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n");
    }
    return patch.toString();
  }

  private static String range(int from, int count) {
    return (count == 0 ? from : from + 1) + "," + count;
  }

  private List<String> body(List<String> before, List<String> after, int around) {
    int end = before.size() - tail;
    return Stream.of(
            before.subList(Math.max(0, start - around), start).stream().map(line -> " " + line),
            before.subList(start, end).stream().map(line -> "-" + line),
            after.subList(start, after.size() - tail).stream().map(line -> "+" + line),
            before.subList(end, Math.min(before.size(), end + around)).stream()
                .map(line -> " " + line))
        .flatMap(lines -> lines)
        .toList();
  }

  private static List<String> lines(String text) {
    return List.of(text.split("(?<=\n)"));
  }

  private static int alike(List<String> one, List<String> other) {
    int most = Math.min(one.size(), other.size());
    return IntStream.range(0, most)
        .filter(i -> !one.get(i).equals(other.get(i)))
        .findFirst()
        .orElse(most);
  }
}
