package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.app.setup.WorkspaceSetup;
import dev.driftline.fleet.GitStack;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.SmallDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stack comes from git and has a generator, so it uses all that the state folder holds. */
@EngineTest
class StateFolderFaultsTest {
  private static final String DETOUR = "fetched into a temporary folder";

  private static GitStack stack;

  @TempDir Path temp;

  @BeforeAll
  static void deploy(@TempDir Path home) {
    stack = new GitStack(home).with("generate: [\"echo 'services: {}'\"]");
    stack.commit(
        "First", "services: {a: {image: 'lab/app:1', network_mode: none, stop_grace_period: 0s}}");
    stack.workspaceFile();
    CommandRun.of(stack.computer(), "approve", "--yes").exiting(0);
    CommandRun.of(stack.computer(), "sync", "--yes").exiting(0);
  }

  @AfterAll
  static void clean() {
    stack.close();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"full, is full, No space left", "read-only, read-only, Read-only file system"})
  void readingAndSyncingNeedNoRoom(String fault, String history, String approval) {
    try (SmallDisk disk = new SmallDisk(state())) {
      copyState();
      if (fault.equals("full")) {
        disk.fill();
      } else {
        disk.makeReadOnly();
      }
      String commit = stack.repo.commit("Later", "head -c 9000 /dev/urandom >notes");

      assertThat(run("status").exiting(0).out()).contains(DETOUR, commit.substring(0, 7));
      assertThat(run("history").exiting(0).out()).contains(stack.name);
      assertThat(run("redeploy", stack.name, "--yes").exiting(0).out())
          .contains("the history could not record this", history);
      assertThat(run("history", "--format", "csv").exiting(0).out()).hasLineCount(2);
      stack.sh("sed 's/services: {}/volumes: {}/' ../driftline.yaml >../other.yaml");
      assertThat(run("approve", "--yes", "-w", "other.yaml").exiting(2).err())
          .contains("Cannot write", approval, "DRIFTLINE_HOME");
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a file for the folder  | cd ..; rm -r state; echo junk >state
          a file for the mirrors | rm -r git; echo junk >git
          the mirror's config    | echo '[junk' >$(echo $M/repository/config)
          its refs               | for f in $M/ref-* $M/repository/{HEAD,refs/heads/main}; do echo junk >$f; done
          its packed refs        | head -c 99 /dev/urandom >$(echo $M/repository)/packed-refs
          a truncated pack       | truncate -s 40 $M/repository/objects/pack/*.pack
          a truncated index      | truncate -s 40 $M/repository/objects/pack/*.idx
          no objects             | rm -r $M/repository/objects
          preferences and notes  | for f in preferences.json applied/*; do echo junk >$f; done
          """)
  void readingSurvivesDamage(String what, String damage) {
    copyState();
    inState("M='git/v1/mirrors/*'; " + damage);

    assertThat(run("status", "--allow-commands").exiting(0).out()).contains("In sync");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          garbage   | seq 9999 >history.db           | it is damaged
          truncated | truncate -s 5000 history.db    | it is damaged
          a folder  | rm history.db; mkdir history.db | cannot be opened
          """)
  void aDamagedHistoryIsNamedAndKept(String what, String damage, String message) {
    copyState();
    String fingerprint = "find history.db -type f | xargs -r cksum";
    String before = inState(damage + "; " + fingerprint);

    assertThat(run("history").exiting(2).err()).contains(state() + "/history.db", message);
    assertThat(run("redeploy", stack.name, "--yes").exiting(0).out()).contains(message);
    assertThat(inState(fingerprint)).isEqualTo(before);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"garbage, echo junk >$F", "a folder, rm $F; mkdir $F; echo junk >$F/x"})
  void aDamagedApprovalApprovesNothingAndIsKept(String what, String damage) {
    copyState();
    inState("F=$(echo approvals/*); " + damage);

    assertThat(run("status").exiting(2).out()).contains("Approval is needed");
    run("approve", "--yes").exiting(0);
    run("status").exiting(0);
    assertThat(inState("grep -rh junk approvals")).isEqualTo("junk");
  }

  @Test
  void damageInsideAFileIsUnknownUntilTheMirrorIsRemoved() {
    copyState();
    inState(
        """
        cd git/v1/mirrors/*/repository
        blob=$(git rev-parse main:compose.yaml)
        for index in objects/pack/*.idx; do
          at=$(git show-index <$index | grep $blob | cut -d' ' -f1)
          [ -z "$at" ] || printf junk | dd of=${index%idx}pack bs=1 seek=$((at + 12)) conv=notrunc
        done
        """);

    assertThat(run("status").exiting(2).out()).contains("cannot be read. Remove " + state());
    inState("rm -r git/v1/mirrors/*");
    run("status").exiting(0);
  }

  @Test
  void aFullDiskLeavesTheWorkspaceAsItWas() throws IOException {
    try (SmallDisk disk = new SmallDisk(temp.resolve("disk"))) {
      String text =
          """
          version: 1
          hosts: {one: 'unix:///none', two: 'unix:///none2'}
          stacks:
            shop: {path: shop, hosts: [one, two]}
          """;
      Path file = Files.writeString(disk.folder().resolve("driftline.yaml"), text);
      disk.fill();

      assertThatThrownBy(() -> new WorkspaceSetup(file, stack.computer()).removeHost("two"))
          .hasMessageContaining("Cannot write " + file + ": No space left");
      assertThat(file).hasContent(text);
      assertThat(disk.folder().toFile().list()).containsOnly("driftline.yaml", "filler");
    }
  }

  private Path state() {
    return temp.resolve("state");
  }

  private void copyState() {
    stack.sh("cp -aT ../.driftline '%1$s'; rm -r '%1$s/git/v1/checkouts'".formatted(state()));
  }

  private String inState(String script) {
    return stack.lab.sh("h1", state(), script);
  }

  private CommandRun run(String... arguments) {
    CommandRun run =
        CommandRun.of(stack.computer().with("DRIFTLINE_HOME", state().toString()), arguments);
    assertThat(run.out() + run.err()).doesNotContain("Please report");
    return run;
  }
}
