package dev.driftline.desired.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.desired.workspace.Workspaces;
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
          beside a bare port   ; a: [--listen, :80]¶b: 1¶     ; b     ; 2        ; a: [--listen, :80]¶b: 2¶
          after a bare port    ; a: [:80]¶                    ; a     ; [":80", "x"] ; a: [:80, x]¶
          a dotted anchor      ; a: &prod.hosts [h1]¶         ; a     ; ["h1", "h2"] ; a: &prod.hosts [h1, h2]¶
          an escaped quote     ; a: "it\\'s"¶b: 1¶            ; b     ; 2        ; a: "it\\'s"¶b: 2¶
          a key with no colon  ; a: {b, c}¶                   ; a.b   ; 2        ; a: {b: 2, c}¶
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
  @CsvSource({"UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "UTF-8, false"})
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

  @Test
  void editsTheDocumentThatHoldsTheLine() {
    byte[] text = "a: 1\n---\na: 2\n---\na: 3\n".getBytes(UTF_8);
    assertThat(YamlEdit.apply(text, new Origin(FILE, 3), List.of("a"), Json.array()))
        .asString(UTF_8)
        .isEqualTo("a: 1\n---\na: []\n---\na: 3\n");
  }

  /** In each entry, K is its key, and ¶ starts a line at its depth. */
  @Test
  void whateverLoadsCanBeEdited() throws IOException {
    List<String> entries =
        List.of(
            "K: [--listen, :80]",
            "K: [:80,¶  :443 # why¶  ]",
            "K: &prod.K [h1]",
            "K: &a.K¶  x: 1",
            "K: &b.K¶- x¶- y",
            "K: \"it\\'s\"",
            "K: 'a\\'",
            "K: !override¶  - x¶  - y",
            "K: !reset",
            "K: !!str 1",
            "K: &K",
            "? K¶: 1",
            "? K",
            "? K # a: b¶: - x¶  - y",
            "\"K\" : 1",
            "&c.K K: 1",
            "K:¶  # why: so¶  text",
            "K: one¶  two",
            "K: >-¶  one¶¶  two",
            "K: | # why¶  one",
            "K:¶-¶  x¶-¶- y¶-",
            "K:¶- - x¶  - y¶- a: 1¶  b: 2",
            "K:¶- |¶  x¶- &d.K y",
            "K: {x, y}",
            "K: {x: , ? y : 1, \"z\":2}",
            "K: [x: 1, y]",
            "K: [x, y: 1]",
            "K: [x, y, ]",
            "K: []",
            "K: {}",
            "K: *shared.one",
            "K:¶  <<: *shared.one¶  y: 🚢",
            "K:");
    List<String> values =
        List.of(
            "1",
            "\":80\"",
            "\"it\\\\'s &a.b\"",
            "[\"x\"]",
            "[\"y\"]",
            "[\"x\", \"y\", \":80\"]",
            "{\"k\": {\"l\": true}}");
    Random random = new Random(11);
    for (int round = 0; round < 4_000; round++) {
      String indent = " ".repeat(1 + random.nextInt(3));
      StringBuilder text =
          new StringBuilder(
              List.of("", "---\n", "%YAML 1.2\n--- # top\n").get(random.nextInt(3))
                  + "base: &shared.one {s: 1}\ntop:");
      for (int key = 0; key < 3; key++) {
        text.append(
            ("¶" + entries.get(random.nextInt(entries.size())))
                .replace("K", "k" + key)
                .replace("¶", "\n" + indent));
      }
      text.append(List.of("", "\n", "\n...\n", "\n---\n").get(random.nextInt(4)));
      byte[] bytes =
          text.toString()
              .replace("\n", List.of("\n", "\r\n", "\r").get(random.nextInt(3)))
              .getBytes(UTF_8);
      ObjectNode expected = YamlEdit.meaning(bytes, FILE);
      List<String> path = new ArrayList<>(List.of("top", "k" + random.nextInt(4)));
      JsonNode old = YamlEdit.at(expected, path);
      if (old.size() > 1 && old.isObject() && random.nextBoolean()) {
        path.add(List.of("x", "y", "new").get(random.nextInt(3)));
      }
      JsonNode value =
          random.nextInt(4) == 0 ? null : Json.parse(values.get(random.nextInt(values.size())));
      if (old.isArray() && old.size() > 1 && random.nextBoolean()) {
        value = old.deepCopy();
        ((ArrayNode) value).remove(random.nextInt(old.size()));
      }
      ObjectNode parent = (ObjectNode) YamlEdit.at(expected, path.subList(0, path.size() - 1));
      if (value == null) {
        parent.remove(path.getLast());
      } else {
        parent.set(path.getLast(), value);
      }
      JsonNode wanted = value;

      assertThatCode(() ->
              assertThat(
                      YamlStyle.CANONICAL.flow(
                          YamlEdit.meaning(YamlEdit.apply(bytes, FILE, path, wanted), FILE)))
                  .isEqualTo(YamlStyle.CANONICAL.flow(expected)))
          .as("%s = %s in%n%s", path, value, text)
          .doesNotThrowAnyException();
    }
  }

  @Test
  void anEditOfMangledTextIsMadeOrRefusedButNeverCrashes() throws IOException {
    String marks = " \n\r\t:-?,[]{}#&*!|>'\"\\.🚢";
    List<JsonNode> values =
        List.of(
            Json.parse("[\"x\"]"),
            Json.parse("[\"y\", \"x\", 1]"),
            Json.parse("{\"k\": 1}"),
            Json.parse("1"));
    Random random = new Random(3);
    for (int round = 0; round < 20_000; round++) {
      StringBuilder text =
          new StringBuilder("a: [x, :80]\nb: &p.q\n  a: {a: 1, b}\n  b:\n  - x\n  - y");
      for (int i = random.nextInt(3); i >= 0; i--) {
        int at = random.nextInt(text.length());
        text.replace(
            at,
            at + random.nextInt(3),
            Character.toString(marks.codePointAt(random.nextInt(marks.length() - 1))));
      }
      List<String> path =
          random.ints(1 + random.nextInt(3), 0, 2).mapToObj(List.of("a", "b")::get).toList();
      JsonNode value = random.nextInt(4) == 0 ? null : values.get(random.nextInt(values.size()));

      assertThat(
              catchThrowable(
                  () -> YamlEdit.apply(text.toString().getBytes(UTF_8), FILE, path, value)))
          .as("%s = %s in%n%s", path, value, text)
          .matches(thrown -> thrown == null || thrown instanceof DriftlineException);
    }
  }
}
