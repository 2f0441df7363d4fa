package dev.driftline.feature.keep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * In each row, {@code <a;b>} is {@code a} in the files and {@code b} on the host. SourceEdit the
 * field must turn the one text into the other, byte for byte.
 */
@EngineTest
class KeepTest {
  private static final String WEB =
      "# the shop\nservices:\n  web:\n    image: lab/app:1\n    network_mode: none\n";
  private static final String DB = "  db:\n    image: lab/app:1\n    network_mode: none\n";

  @TempDir Path home;

  static Stream<Arguments> kept() {
    return Stream.of(
        arguments(
            "a mapping's value",
            "environment.MODE",
            WEB + "    environment:\n      MODE: <safe;de$$bug> # why\n      B: x\n",
            ""),
        arguments(
            "a list's item",
            "labels.a.b",
            WEB + "    labels:\n      - x=1 # one\n      - 'a.b=<1;2>' # two\n<;>",
            ""),
        arguments(
            "a new item",
            "environment.NEW",
            WEB + "    environment:\n      - A=1 # one\n<;      - NEW=2\n>",
            ""),
        arguments(
            "the last entry goes",
            "environment.OLD",
            WEB + "<    environment:\n      OLD: x\n;>    tty: true\n",
            ""),
        arguments("a new limit", "mem_limit", WEB + "<;    mem_limit: \"64m\"\n>", ""),
        arguments(
            "a limit under deploy",
            "cpus",
            WEB + "    deploy: {resources: {limits: {cpus: <0.5;0.75>}}}\n",
            ""),
        arguments("the replica count", "replicas", WEB + "    scale: <1;2>\n", ""),
        arguments(
            "a port among others",
            "ports",
            "services:\n  web:\n    image: lab/app:1\n    ports:\n      - \"21901:81\" # admin\n<      - \"21902:82\"\n;>      - \"${PORT}:80\"\n",
            "PORT=21903\n"),
        arguments(
            "a network joined",
            "networks.back",
            "services:\n  web:\n    image: lab/app:1\n    networks: [default<;, back>]\n  db: {image: lab/app:1, networks: [back]}\nnetworks: {back: {}}\n",
            ""),
        arguments(
            "a word of the command",
            "command",
            WEB + "    command:\n      - sleep # long\n      - <'1';'2'>\n",
            ""),
        arguments(
            "beside a bare port",
            "mem_limit",
            WEB + "    command: [sh, -c, sleep 600, :80]\n<;    mem_limit: \"64m\"\n>",
            ""),
        arguments(
            "a later document",
            "environment.MODE",
            WEB + "---\nservices:\n  web:\n    environment: {MODE: <safe;debug>}\n",
            ""),
        arguments(
            "a relative bind",
            "volumes./data",
            WEB + "    volumes: [\"./a:/a\", \"./data:/data<;:ro>\"]\n",
            ""),
        arguments(
            "a variable in .env",
            "image",
            WEB.replace("app:1", "app:${TAG}"),
            "# tags\nexport TAG=\"<1;2>\" # now\nOTHER=1\n"),
        arguments("a variable's default", "image", WEB.replace("app:1", "app:${TAG:-<1;2>}"), ""),
        arguments(
            "a variable passed through",
            "environment.MODE",
            WEB + "    environment: [MODE]\n",
            "MODE=<safe;'two words'>\n"),
        arguments(
            "an env_file",
            "environment.MODE",
            WEB + "    env_file: .env\n",
            "A=1\nMODE=<safe;debug>\n"),
        arguments(
            "beside a merge key",
            "environment.MODE",
            "x-env: &env {MODE: safe}\n"
                + WEB
                + "    environment:\n      <<: *env\n<;      MODE: debug\n>",
            ""));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("kept")
  void writesTheSmallestEdit(String why, String field, String compose, String env) {
    try (TestStack stack = drifted(compose, env)) {
      SourceEdit keeping = draft(stack, field);
      assertThat(stack.folder.resolve("compose.yaml"))
          .as("before it is written")
          .hasContent(side(compose, 1));
      keeping.write();
      assertThat(stack.folder.resolve("compose.yaml")).content().isEqualTo(side(compose, 2));
      assertThat(stack.folder.resolve(".env")).content().isEqualTo(side(env, 2));
      assertThat(Difference.in(stack.status())).isEmpty();
    }
  }

  static Stream<Arguments> refused() {
    String both = "    environment: {MODE: \"${MODE}\"}\n";
    return Stream.of(
        arguments(
            "It holds a secret",
            "environment.DB_PASSWORD",
            WEB + "    environment: {DB_PASSWORD: <first-one;hunter-two>}\n",
            ""),
        arguments(
            "It holds a secret",
            "environment.URL",
            WEB + "<;    environment: {URL: 'db://u:hunter-two@db'}\n>",
            ""),
        arguments("shared by", "environment.MODE", WEB + both + DB + both, "MODE=<safe;debug>\n"),
        arguments(
            "shared with another part",
            "environment.MODE",
            WEB + both + DB + both + "    profiles: [off]\n",
            "MODE=<safe;debug>\n"),
        arguments(
            "would also change db.environment.MODE",
            "environment.MODE",
            WEB + "    env_file: .env\n" + DB + "    env_file: .env\n",
            "MODE=<safe;debug>\n"),
        arguments(
            "through a YAML anchor",
            "environment.MODE",
            "x-env: &env {MODE: <safe;debug>}\n" + WEB + "    environment: *env\n",
            ""),
        arguments(
            "shared through a YAML anchor",
            "environment.MODE",
            WEB + "    environment: &env {MODE: <safe;debug>}\n" + DB + "    environment: *env\n",
            ""),
        arguments("Did you mean", "environment.MOD", WEB + both, "MODE=<safe;debug>\n"));
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("refused")
  void saysWhyNot(String reason, String field, String compose, String env) {
    try (TestStack stack = drifted(compose, env)) {
      assertThatThrownBy(() -> draft(stack, field))
          .hasMessageContaining(reason)
          .hasMessageNotContaining("hunter-two");
    }
  }

  @Test
  void keepsEncodingAndLineEndsAndNoticesAnotherWriter() throws IOException {
    String compose = WEB + "    environment: # é\n      - A=1\n<;      - MODE=debug\n>";
    try (TestStack stack = drifted(compose, "")) {
      Path file = stack.folder.resolve("compose.yaml");
      for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE)) {
        Files.writeString(file, "\uFEFF" + side(compose, 1).replace("\n", "\r\n"), charset);
        SourceEdit keeping = draft(stack, "environment.MODE");
        keeping.write();
        assertThat(file)
            .hasBinaryContent(
                ("\uFEFF" + side(compose, 2).replace("\n", "\r\n")).getBytes(charset));
        assertThatThrownBy(keeping::write).hasMessageContaining("has changed since the preview");
      }
    }
  }

  @Test
  void namesWhoElseReadsTheFileAndMasksANeighbouringSecret() {
    try (TestStack stack =
        drifted(WEB + "    environment: {MODE: <safe;debug>, PASS: abc}\n", "")
            .alsoInWorkspace("  twin: {path: @P, hosts: [h1]}")) {
      SourceEdit keeping = draft(stack, "environment.MODE");
      assertThat(keeping.cautions()).singleElement().asString().contains("twin on h1");
      assertThat(keeping.preview())
          .containsExactly(
              "-    environment: {MODE: safe, PASS: (secret)",
              "+    environment: {MODE: debug, PASS: (secret)");
    }
  }

  @ParameterizedTest(name = "with {0} after the line")
  @CsvSource({"B: x, git apply", "TOKEN: hunter-two, git apply --unidiff-zero"})
  void aGitSourceGetsAPatch(String neighbour, String command) throws IOException {
    String compose =
        (WEB + "    environment:\n      MODE: <safe;debug>\n      " + neighbour)
            .replace("\n", "\r\n");
    try (TestStack stack = drifted(compose, "")) {
      stack.sh(
          "git init -qb main; git add -A; git -c user.name=t -c user.email=t@example.com commit -qm first");
      Path file =
          Files.writeString(
              home.resolve("git.yaml"),
              """
              version: 1
              hosts: {h1: '%s'}
              sources: {infra: {git: '%s', ref: main}}
              stacks: {%s: {source: infra, hosts: [h1]}}
              """
                  .formatted(stack.lab.url("h1"), stack.folder, stack.name));
      try (Fleet fleet = Fleets.live(Workspaces.read(file, stack.computer()), stack.computer())) {
        SourceEdit keeping =
            fleet.draftKeeping(new StackId(stack.name, "h1"), "web.environment.MODE");
        assertThatThrownBy(keeping::write).hasMessageContaining("git source");
        assertThat(keeping.patchCommand()).isEqualTo(command);
        keeping.savePatch(home.resolve("keep.patch"));
      }
      assertThat(home.resolve("keep.patch")).content().doesNotContain("hunter-two");
      stack.sh(command + " ../keep.patch");
      assertThat(stack.folder.resolve("compose.yaml")).content().isEqualTo(side(compose, 2));
    }
  }

  private TestStack drifted(String compose, String env) {
    TestStack stack = new TestStack(home, side(compose, 2)).write(".env", side(env, 2));
    stack.sh("docker-compose create --pull never");
    return stack.write("compose.yaml", side(compose, 1)).write(".env", side(env, 1));
  }

  private static SourceEdit draft(TestStack stack, String field) {
    try (Fleet fleet = stack.fleet()) {
      return fleet.draftKeeping(new StackId(stack.name, "h1"), "web." + field);
    }
  }

  private static String side(String template, int which) {
    return template.replaceAll("<([^;<>]*);([^>]*)>", "$" + which);
  }
}
