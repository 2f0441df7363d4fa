package dev.driftline.desired.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.Computer;
import dev.driftline.base.StackId;
import dev.driftline.desired.edit.UpdateRuleEdits;
import dev.driftline.desired.edit.WorkspaceEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpdateRulesTest {
  @TempDir Path home;

  private Workspace read(String keys) {
    String text =
        "version: 1\nhosts: {a: 'unix:///a.sock', b: 'unix:///b.sock'}\nstacks:\n  wiki: {path: ., hosts: [a, b], "
            + keys
            + "}";
    return Workspaces.parse(
        text.getBytes(UTF_8), home.resolve("driftline.yaml"), new Computer(Map.of(), home, home));
  }

  @Test
  void aHostsRulesReplaceTheStacksAndATagKeepsItsSpelling() {
    assertThat(
            read("updates: {db: {skip: [4.10], min_age: 2w}}, overrides: {b: {updates: {db: {max_step: patch}}}}")
                .stacks())
        .map(stack -> stack.updateRules("db"))
        .containsExactly(
            new UpdateRules(List.of("4.10"), UpdateRules.Step.MAJOR, "", Duration.ofDays(14)),
            new UpdateRules(List.of(), UpdateRules.Step.PATCH, "", Duration.ZERO));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "min_age: 7 | such as 12h",
        "pattern: (a | a regular expression",
        "max_step: minr | \"minor\"",
        "skips: [1] | \"skip\""
      })
  void refusesABadRuleWithItsLine(String rule, String expected) {
    assertThatThrownBy(() -> read("updates: {db: {" + rule + "}}"))
        .hasMessageContainingAll("driftline.yaml:4", expected);
  }

  @Test
  void theWindowsRulesReachADiscoveredStackAndLeaveNothingWhenTheyGo() throws IOException {
    Computer computer = new Computer(Map.of(), home, home);
    Path file =
        Files.writeString(
            home.resolve("driftline.yaml"),
            "version: 1\nhosts:\n  a: {url: 'unix:///a.sock', discover: true}\n");
    StackId wiki = new StackId("wiki", "a");
    UpdateRules rules =
        new UpdateRules(List.of("4.10"), UpdateRules.Step.MINOR, "4\\..*", Duration.ofHours(36));

    WorkspaceEditor.change(file, computer, edits -> UpdateRuleEdits.set(edits, wiki, "db", rules));
    assertThat(Workspaces.read(file, computer).discovery().settings().get(wiki).updateRules("db"))
        .isEqualTo(rules);

    WorkspaceEditor.change(
        file, computer, edits -> UpdateRuleEdits.set(edits, wiki, "db", UpdateRules.DEFAULT));
    assertThat(file).content().doesNotContain("updates");
  }
}
