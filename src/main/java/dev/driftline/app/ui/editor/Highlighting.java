package dev.driftline.app.ui.editor;

import dev.driftline.drift.edit.EditBuffer;
import java.util.Collection;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Colours YAML, env files and the like, by what their lines look like. It need not parse. */
final class Highlighting {
  private static final List<String> KINDS =
      List.of("secret", "comment", "key", "variable", "string", "number");
  private static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              "(?<secret>" + EditBuffer.PLACEHOLDER.pattern() + ")",
              "(?<comment>(?<!\\S)#.*+)",
              "^[ \\t-]*+(?:export )?(?<key>[\\w.\\[\\]/-]++|\"[^\"\\n]*+\")(?=\\s?(?::(?:\\s|$)|=))",
              "(?<variable>\\$\\{[^}\\n‹]*+}|\\$[A-Za-z_]\\w*+)",
              "(?<string>(?<!\\w)(?:\"[^\"\\n$‹]*+\"|'[^'\\n$‹]*+'))",
              "(?<number>(?<=[\\s=])(?:\\d++(?:\\.\\d++)?|true|false|null)(?=\\s|,|$))"),
          Pattern.MULTILINE);

  private Highlighting() {}

  static StyleSpans<Collection<String>> of(String text) {
    StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
    int done = 0;
    for (MatchResult token : TOKEN.matcher(text).results().toList()) {
      String kind = KINDS.stream().filter(each -> token.start(each) >= 0).findFirst().orElseThrow();
      spans
          .add(List.of(), token.start(kind) - done)
          .add(List.of(kind), token.end(kind) - token.start(kind));
      done = token.end(kind);
    }
    return spans.add(List.of(), text.length() - done).create();
  }
}
