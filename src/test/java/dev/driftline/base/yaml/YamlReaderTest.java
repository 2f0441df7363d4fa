package dev.driftline.base.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.InputException;
import dev.driftline.base.Json;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the tables, a pilcrow stands for a line break and an arrow for a tab. */
class YamlReaderTest {
  private static final Path FILE = Path.of("a.yaml");

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          old octal         | [0440, 0o17, 08]                    | [288,15,8.0]
          other numbers     | [0x1F, 1_000, 1e3, 1:20]            | [31,1000,1000.0,"1:20"]
          only true is true | [True, yes, off, ~]                 | [true,"yes","off",null]
          quotes and tags   | ['1', !!str 2, !!int "3"]           | ["1","2",3]
          own keys win      | {a: 1, <<: [{a: 2, b: 2}, {b: 3}]}  | {"a":1,"b":2}
          dotted anchor     | [&a.b 1, *a.b, x*y.z]               | [1,1,"x*y.z"]
          leading colon     | [--listen, :80, "a, :b"]            | ["--listen",":80","a, :b"]
          escaped apostrophe | ["a\\'b", 'c\\', "d\\\\'"]         | ["a'b","c\\\\","d\\\\'"]
          tab after a key   | a:→b→# c                            | {"a":"b"}
          """)
  void readsAsComposeDoes(String rule, String yaml, String json) {
    assertThat(Json.compact(json(read(yaml).getFirst()))).isEqualTo(json);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          duplicate key  | a: 1¶b: 2¶a: hunter2  | a.yaml:3: duplicate key "a"; it is already on line 1.
          tab            | a:¶→b: hunter2        | a.yaml:2: a tab indents this line
          open quote     | a: 1¶b: "hunter2¶c: 1 | a.yaml:2: invalid YAML: a quote opens here
          second colon   | a: b: hunter2         | a.yaml:1: invalid YAML: a key cannot start here
          bad escape     | a: "\\qhunter2"       | a.yaml:1: invalid YAML: a backslash
          unknown alias  | a: *hunter2           | a.yaml:1: this alias names no anchor
          alias in itself | a: &a [*a]           | a.yaml:1: this alias names no anchor
          template       | a: {{ hunter2 }}      | a.yaml:1: a key must be text
          bad merge      | <<: hunter2           | a.yaml:1: the merge key << needs a mapping
          """)
  void namesTheLineButQuotesNothing(String fault, String yaml, String message) {
    assertThatThrownBy(() -> read(yaml))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(message)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  void keepsTheLinesOfKeysAndValuesInEveryDocument() {
    YamlNode.Entry entry =
        ((YamlNode.Mapping) read("a: 1¶---¶b:¶  !reset c").get(1)).entries().get("b");

    assertThat(entry.origin().line()).isEqualTo(3);
    assertThat(entry.value().origin().line()).isEqualTo(4);
    assertThat(entry.value().tag()).isEqualTo("!reset");
  }

  @ParameterizedTest
  @CsvSource({
    "ISO-8859-1, a.yaml:2",
    "UTF-32LE, a.yaml:1",
    "UTF-16LE, a.yaml:1",
    "UTF-16BE, a.yaml:1"
  })
  void asksForUtf8InPlaceOfOtherEncodings(Charset charset, String origin) {
    assertThatThrownBy(() -> YamlReader.read("a: 1\nb: café\n".getBytes(charset), FILE))
        .hasMessage(
            origin
                + ": this is neither UTF-8 text nor UTF-16 with a byte order mark. Save the file with the encoding UTF-8.");
  }

  @Test
  void readsBackAnyTextThatWasWritten() {
    List<String> pieces =
        List.of(
            " ",
            " ",
            "\n",
            "\t",
            "word",
            "a".repeat(40),
            ":",
            "#",
            "-",
            "'",
            "\"",
            "\\",
            "1",
            "null",
            "*",
            "[",
            "\u0001",
            "😀",
            "\u2028",
            "?",
            "<<");
    Random random = new Random(4);
    Supplier<String> text =
        () ->
            random
                .ints(random.nextInt(10), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
    for (int run = 0; run < 3_000; run++) {
      ObjectNode tree = Json.object().put(text.get(), text.get());
      tree.putArray("list").add(text.get()).addObject().put(text.get(), text.get());

      assertThat(json(read(YamlWriter.write(tree)).getFirst())).isEqualTo(tree);
    }
  }

  private static List<YamlNode> read(String yaml) {
    return YamlReader.read(yaml.replace('¶', '\n').replace('→', '\t').getBytes(UTF_8), FILE);
  }

  private static JsonNode json(YamlNode node) {
    return switch (node) {
      case YamlNode.Scalar scalar -> scalar.value();
      case YamlNode.Sequence list ->
          Json.array().addAll(list.items().stream().map(YamlReaderTest::json).toList());
      case YamlNode.Mapping mapping -> {
        ObjectNode object = Json.object();
        mapping.entries().forEach((key, entry) -> object.set(key, json(entry.value())));
        yield object;
      }
    };
  }
}
