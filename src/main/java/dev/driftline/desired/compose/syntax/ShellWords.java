package dev.driftline.desired.compose.syntax;

import java.util.ArrayList;
import java.util.List;

/**
 * A command line split into words as Compose splits it. No shell is involved.
 *
 * @param cutShort whether an unquoted operator such as {@code &&} ended the command early
 */
public record ShellWords(List<String> words, boolean cutShort) {
  public static ShellWords split(String line) {
    return new Splitter(line).split();
  }

  private static final class Splitter {
    private final String line;
    private final List<String> words = new ArrayList<>();
    private final StringBuilder word = new StringBuilder();
    private boolean inWord;
    private int at;

    Splitter(String line) {
      this.line = line;
    }

    ShellWords split() {
      while (at < line.length()) {
        char c = line.charAt(at++);
        switch (c) {
          case ' ', '\t', '\r', '\n' -> endWord();
          case ';', '&', '|', '<', '>' -> {
            // The 2 of 2>file belongs to the redirection.
            inWord &= !(c == '>' && !word.isEmpty() && word.chars().allMatch(Character::isDigit));
            endWord();
            return new ShellWords(List.copyOf(words), true);
          }
          default -> {
            read(c);
            inWord = true;
          }
        }
      }
      endWord();
      return new ShellWords(List.copyOf(words), false);
    }

    private void read(char c) {
      switch (c) {
        case '\\' -> word.append(escaped());
        case '\'', '"' -> readUntil(c);
        case '`' -> readSubstitution(c, '`');
        case '(', ')' -> {
          if (c == ')' || word.isEmpty() || word.charAt(word.length() - 1) != '$') {
            throw new SyntaxException(
                "has a parenthesis outside quotes. Quote it, or write the command as a list");
          }
          readSubstitution(c, ')');
        }
        default -> word.append(c);
      }
    }

    private void readSubstitution(char open, char close) {
      word.append(open);
      for (char c = next(); c != close; c = next()) {
        word.append(c);
        if (c == '\\') {
          word.append(next());
        }
      }
      word.append(close);
    }

    private void readUntil(char close) {
      for (char c = next(); c != close; c = next()) {
        word.append(c == '\\' && close != '\'' ? escaped() : c);
      }
    }

    private char escaped() {
      char c = next();
      return switch (c) {
        case 'n' -> '\n';
        case 't' -> '\t';
        default -> c;
      };
    }

    private char next() {
      if (at == line.length()) {
        throw new SyntaxException("has a quote that never closes, or ends in a backslash");
      }
      return line.charAt(at++);
    }

    private void endWord() {
      if (inWord) {
        words.add(word.toString());
      }
      word.setLength(0);
      inWord = false;
    }
  }
}
