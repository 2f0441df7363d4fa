package dev.driftline.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.model.Json;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YamlEditTest {
  private static final Path FILE = Path.of("driftline.yaml");

  private static String edit(String text, String path, String json) throws IOException {
    JsonNode value = json == null ? null : Json.parse(json);
    return new String(
        YamlEdit.apply(text.getBytes(UTF_8), FILE, List.of(path.split("\\.", -1)), value), UTF_8);
  }

  /** In the table, ¶ ends a line, and no value means removal. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          replace a scalar     ; a: 1 # why¶b: 2¶             ; a     ; "x"      ; a: x # why¶b: 2¶
          fill an empty value  ; a: # why¶b: 2¶               ; a     ; true     ; a: true # why¶b: 2¶
          quote what needs it  ; a: 1¶                        ; a     ; "4.10"   ; a: "4.10"¶
          add below a comment  ; a:¶    b: 1 # why¶¶# c¶c: 2¶ ; a.x.z ; 3        ; a:¶    b: 1 # why¶    x:¶        z: 3¶¶# c¶c: 2¶
          add under no value   ; a: # why¶b: 2¶               ; a.x   ; 3        ; a: # why¶  x: 3¶b: 2¶
          add after a list     ; a:¶- 1¶- 2                   ; b     ; ["x"]    ; a:¶- 1¶- 2¶b: [x]
          add after a text     ; a: |¶  one¶¶# end¶           ; b     ; 2        ; a: |¶  one¶b: 2¶¶# end¶
          add after an emoji   ; a: {b: 🚢} # 🚢¶c: 1¶         ; a.x   ; 3        ; a: {b: 🚢, x: 3} # 🚢¶c: 1¶
          add to empty braces  ; a: {}¶                       ; a.x   ; 3        ; a: {x: 3}¶
          add to flow lines    ; a: {¶  b: 1 # why¶  }¶       ; a.x   ; 3        ; a: {¶  b: 1, # why¶  x: 3¶  }¶
          add to JSON          ; {¶ "a": 1¶}                  ; b.c   ; "x"      ; {¶ "a": 1,¶ "b": {"c": "x"}¶}
          replace a block      ; a: # why¶  b: 1¶c: 2¶        ; a     ; {"x": 3} ; a: # why¶  x: 3¶c: 2¶
          unshare an alias     ; a: &s {b: 4.10}¶c: *s¶       ; c.x   ; 3        ; a: &s {b: 4.10}¶c:¶  b: 4.10¶  x: 3¶
          already so           ; a: 'x'¶                      ; a     ; "x"      ; a: 'x'¶
          remove a block       ; a:¶  b: 1¶# c¶c: 2¶          ; a     ;          ; `# c¶c: 2¶`
          remove the only key  ; a:¶  b: 1¶c: 2¶              ; a.b   ;          ; a:¶c: 2¶
          remove the first     ; a: {b: 1, c: 2}¶             ; a.b   ;          ; a: {c: 2}¶
          remove the last      ; a: {b: 1, c: 2}¶             ; a.c   ;          ; a: {b: 1}¶
          remove from JSON     ; {¶ "a": 1,¶ "b": 2¶}¶        ; b     ;          ; {¶ "a": 1¶}¶
          remove nothing       ; a: 1¶                        ; b.c   ;          ; a: 1¶
          """)
  void changesNothingElse(String why, String before, String path, String json, String after)
      throws IOException {
    for (String lineEnd : List.of("\n", "\r\n")) {
      assertThat(edit(before.replace("¶", lineEnd), path, json))
          .isEqualTo(after.replace("¶", lineEnd));
    }
  }

  @Test
  void refusesAnEditThatAnAnchorWouldSpread() {
    assertThatThrownBy(() -> edit("a: &s {b: 1}\nc: *s\n", "a.b", "2"))
        .hasMessageContaining("Edit the file by hand");
    assertThatThrownBy(() -> edit("a: &s {b: 1}\nc: {<<: *s}\n", "c.b", null))
        .hasMessageContaining("Edit the file by hand");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "UTF-16LE, false"})
  void keepsTheEncoding(Charset charset, boolean marked) {
    String text = (marked ? "\uFEFF" : "") + "a: café\r\n";

    assertThat(YamlEdit.apply(text.getBytes(charset), FILE, List.of("b"), Json.array()))
        .isEqualTo((text + "b: []\r\n").getBytes(charset));
  }

  @Test
  void anyEditOfAnyLayoutReadsBackAndKeepsTheOtherComments() throws IOException {
    Random random = new Random(5);
    List<String> values =
        List.of(
            "1",
            "\"no\"",
            "\"a: b #c\"",
            "\"é\\n🚢\"",
            "[\"x\", 2]",
            "{\"k\": {\"l\": true}}",
            "\"ssh://h:22\"");
    for (int round = 0; round < 2_000; round++) {
      List<String> leaves = new ArrayList<>();
      String text =
          ("z: 0" + block(random, "", "", leaves))
              .replace("\n", random.nextBoolean() ? "\n" : "\r\n");
      String leaf = leaves.get(random.nextInt(leaves.size()));
      String path = random.nextBoolean() ? leaf : leaf + "new.deep";
      String json = random.nextInt(3) == 0 ? null : values.get(random.nextInt(values.size()));

      String[] edited = new String[1];
      assertThatCode(() -> edited[0] = edit(text, path, json))
          .as("%s = %s in%n%s", path, json, text)
          .doesNotThrowAnyException();

      JsonNode found =
          YamlStyle.tree(Workspaces.document(edited[0].getBytes(UTF_8), FILE))
              .at("/" + path.replace('.', '/'));
      assertThat(YamlStyle.CANONICAL.flow(found))
          .as(text)
          .isEqualTo(json == null ? "" : YamlStyle.CANONICAL.flow(Json.parse(json)));
      for (String other : leaves) {
        if (!other.equals(leaf) && text.contains("#" + other + ";")) {
          assertThat(edited[0]).as(text).contains("#" + other + ";");
        }
      }
    }
  }

  private static String block(Random random, String indent, String prefix, List<String> leaves) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(3); i >= 0; i--) {
      String path = prefix + "k" + i;
      text.append(random.nextInt(4) == 0 ? "\n\n" : "\n").append(indent).append("k" + i + ":");
      int shape = random.nextInt(indent.length() < 5 ? 5 : 3);
      if (shape < 2) {
        leaves.add(path);
        String comment = random.nextBoolean() ? " #" + path + ";" : "";
        text.append(shape == 0 ? " " + scalar(random) + comment : comment);
        text.append(shape == 1 && random.nextBoolean() ? "\n" + indent + "- item" : "");
      } else if (shape == 2) {
        text.append(flow(random, indent + " ", path + ".", leaves));
      } else {
        text.append(block(random, indent + " ".repeat(shape - 1), path + ".", leaves));
      }
    }
    return text.toString();
  }

  private static String flow(Random random, String indent, String prefix, List<String> leaves) {
    StringBuilder text = new StringBuilder(" {");
    boolean lines = random.nextBoolean();
    for (int i = random.nextInt(3); i >= 0; i--) {
      leaves.add(prefix + "k" + i);
      text.append("k" + i + ": " + scalar(random))
          .append(i > 0 || random.nextInt(4) == 0 ? "," : "");
      text.append(lines ? " #" + prefix + "k" + i + ";\n" + indent : " ");
    }
    return text + "}";
  }

  private static String scalar(Random random) {
    return List.of("4.10", "'it''s, #1'", "\"}\"", "🚢", "[a, b]").get(random.nextInt(5));
  }
}
