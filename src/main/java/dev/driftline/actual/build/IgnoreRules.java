package dev.driftline.actual.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.base.yaml.TextDecoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;

/** A {@code .dockerignore}. The last rule that matches a path, or a folder above it, decides. */
record IgnoreRules(List<Rule> rules) {
  private static final Pattern TOKEN =
      Pattern.compile("\\*\\*/?|\\\\.|\\[(?:\\\\.|[^]\\\\])++]|.", Pattern.DOTALL);

  /** {@code prefix} is the text before the first wildcard. */
  record Rule(Pattern pattern, boolean exception, String prefix) {}

  /** An absent file ignores nothing. */
  static IgnoreRules read(Path file) throws IOException {
    return parse(Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0], file);
  }

  static IgnoreRules parse(byte[] bytes, Path file) {
    List<Rule> rules = new ArrayList<>();
    if (new String(bytes, UTF_8).contains("\0")) {
      throw new InputException(
          new Origin(file, 0),
          "Docker reads this file only as UTF-8, not UTF-16. Save it as UTF-8.");
    }
    int number = 0;
    for (String line : TextDecoder.lenient(bytes).lines().toList()) {
      number++;
      try {
        if (!line.startsWith("#") && !line.isBlank()) {
          rules.add(rule(line.strip()));
        }
      } catch (PatternSyntaxException e) {
        throw new InputException(
            new Origin(file, number), "This pattern has a broken [...] range.");
      }
    }
    return new IgnoreRules(List.copyOf(rules));
  }

  /** {@code path} is relative to the context, with forward slashes. */
  boolean ignores(String path) {
    // Docker walks down the path. A rule that matches a folder also applies below it, but only if
    // it
    // changed whether that folder is ignored.
    boolean[] holds = new boolean[rules.size()];
    boolean ignored = false;
    String walked = "";
    for (String name : path.split("/", -1)) {
      walked = walked.isEmpty() ? name : walked + "/" + name;
      ignored = false;
      for (int i = 0; i < holds.length; i++) {
        Rule rule = rules.get(i);
        holds[i] =
            holds[i] || (rule.exception() == ignored && rule.pattern().matcher(walked).matches());
        ignored = holds[i] ? !rule.exception() : ignored;
      }
    }
    return ignored;
  }

  /** Whether no exception can bring back anything under the folder, so that it need not be read. */
  boolean ignoresAllOf(String folder) {
    String inside = folder + "/";
    return ignores(folder)
        && rules.stream()
            .filter(Rule::exception)
            .noneMatch(
                rule -> rule.prefix().startsWith(inside) || inside.startsWith(rule.prefix()));
  }

  private static Rule rule(String line) {
    boolean exception = line.startsWith("!");
    String glob = cleaned(exception ? line.substring(1).strip() : line);
    boolean suffix = glob.matches("\\*\\*[^/*?\\[\\\\][^*?\\[\\\\]*"); // as in **.log
    String regex =
        TOKEN
            .matcher(glob)
            .results()
            .map(token -> regex(token.group(), suffix || token.end() == glob.length()))
            .collect(Collectors.joining());
    return new Rule(
        Pattern.compile(regex, Pattern.DOTALL), exception, glob.replaceFirst("[*?\\[\\\\].*", ""));
  }

  private static String regex(String token, boolean anyText) {
    return switch (token) {
      case "**", "**/" -> anyText ? ".*" : "(.*/)?";
      case "*" -> "[^/]*";
      case "?" -> "[^/]";
      case "[" -> token; // never closed, which Pattern then reports
      default ->
          token.startsWith("[")
              ? range(token)
              : Pattern.quote(
                  token.length() > 1 && token.startsWith("\\") ? token.substring(1) : token);
    };
  }

  private static String range(String token) {
    return "[" + token.substring(1).replaceAll("(?<!\\\\)[\\[&]", "\\\\$0");
  }

  private static String cleaned(String glob) {
    List<String> parts = new ArrayList<>();
    for (String part : glob.split("/", -1)) {
      if (part.equals("..") && !parts.isEmpty() && !parts.getLast().equals("..")) {
        parts.removeLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.add(part);
      }
    }
    return String.join("/", parts);
  }
}
