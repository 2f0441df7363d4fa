package dev.driftline.drift.edit;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.base.yaml.TextDecoder;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One file in an editor. A numbered placeholder stands for each secret, so the text around it can
 * be edited, and it can be moved or replaced, without being seen.
 */
public final class EditBuffer {
  public static final Pattern PLACEHOLDER = Pattern.compile("‹secret (\\d{1,6})›");
  private static final Pattern PART_OF_ONE = Pattern.compile("‹secre|cret \\d*›|‹[^‹›]{0,9}\\d›");

  private final Path file;
  private final byte[] before;
  private final BiFunction<String, UnaryOperator<String>, String> masking;
  private final List<String> secrets = new ArrayList<>();
  private final String original;
  private String shown;
  private boolean revealed;

  /** {@code masking} passes each secret of a text through the function that it is given. */
  public EditBuffer(
      Path file, byte[] before, BiFunction<String, UnaryOperator<String>, String> masking) {
    this.file = file;
    this.before = before.clone();
    this.masking = masking;
    original = TextDecoder.decode(before, file);
    shown = masked(original);
  }

  public Path file() {
    return file;
  }

  /** With line feeds, whatever the file has. */
  public synchronized String text() {
    return shown;
  }

  public synchronized void setText(String text) {
    shown = text;
  }

  public synchronized void reveal(boolean wanted) {
    shown = wanted ? plain() : masked(plain());
    revealed = wanted;
  }

  public synchronized boolean isChanged() {
    return !plain().equals(original);
  }

  /** Those that were ever masked in it. */
  public synchronized List<String> secrets() {
    return List.copyOf(secrets);
  }

  /** In the file's own encoding and line ends. Throws for a placeholder that was typed into. */
  public synchronized FileEdit edit() {
    String text = plain();
    List<String> lines = text.lines().toList();
    for (int at = 0; at < lines.size(); at++) {
      if (PART_OF_ONE.matcher(lines.get(at)).find() && !original.contains(lines.get(at))) {
        throw new InputException(
            new Origin(file, at + 1),
            "this is part of a secret's placeholder. Undo that edit, or replace all of the placeholder.");
      }
    }
    return new FileEdit(file, before, TextDecoder.encodeLike(before, withLineEnds(text)));
  }

  private String plain() {
    return revealed
        ? shown
        : PLACEHOLDER
            .matcher(shown)
            .replaceAll(found -> {
              int number = Integer.parseInt(found.group(1));
              return Matcher.quoteReplacement(
                  number >= 1 && number <= secrets.size()
                      ? secrets.get(number - 1)
                      : found.group());
            });
  }

  private String masked(String text) {
    // A file may hold what looks like a placeholder, which must come back as it is.
    return PLACEHOLDER.matcher(text).find()
        ? Stream.of(text.split("\n", -1)).map(this::placeholder).collect(Collectors.joining("\n"))
        : masking.apply(text, this::placeholder);
  }

  private String placeholder(String secret) {
    if (!secrets.contains(secret)) {
      secrets.add(secret);
    }
    return "‹secret " + (secrets.indexOf(secret) + 1) + "›";
  }

  /** A line that the file has already keeps its own end. */
  private String withLineEnds(String text) {
    String verbatim = TextDecoder.verbatim(before, file);
    String usual = verbatim.contains("\r\n") ? "\r\n" : "\n";
    Map<String, Deque<String>> ends = new HashMap<>();
    Pattern.compile("([^\r\n]*+)(\r\n?|\n)")
        .matcher(verbatim)
        .results()
        .forEach(line ->
            ends.computeIfAbsent(line.group(1), _ -> new ArrayDeque<>()).add(line.group(2)));
    StringBuilder whole = new StringBuilder();
    String[] lines = text.split("\n", -1);
    for (int at = 0; at < lines.length - 1; at++) {
      whole
          .append(lines[at])
          .append(
              Objects.requireNonNullElse(
                  ends.getOrDefault(lines[at], new ArrayDeque<>()).poll(), usual));
    }
    return whole.append(lines[lines.length - 1]).toString();
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
