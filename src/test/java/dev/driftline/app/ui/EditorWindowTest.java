package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.base.StackId;
import dev.driftline.drift.edit.EditBuffer;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.GitStack;
import dev.driftline.fleet.HostStack;
import dev.driftline.fleet.TestStack;
import dev.driftline.fleet.editor.StackEditor;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
class EditorWindowTest {
  @TempDir Path home;

  @Test
  void aFileOnTheHostIsMendedSavedAndSyncedWithItsSecretUnseen() {
    String compose =
        """
        services:
          web:
            image: lab/app:1  # pinned
            stop_grace_period: 0s
            network_mode: none
            env_file: web.env
            volumes: [./conf:/conf:ro]
            environment:
              MODE: safe
              DB_PASSWORD: CANARY-3
        """;
    try (HostStack stack =
            new HostStack(home, "h1", compose)
                .write("web.env", "A=1\n")
                .write("conf/web.conf", "one\n")
                .up();
        Driver window =
            new Driver(
                FleetOpener.workspace(
                    stack.computer(),
                    stack.workspace(
                        "hosts: {h1: 'ssh://h1'}\nstacks: {@P: {hosts: [h1], host_path: /srv/host/@P}}")),
                stack.computer())) {
      window.select("h1", stack.name);
      window.click("#edit");
      window.sees("#editor-files", "compose.yaml\nweb.env\nconf/web.conf");
      window.sees("#editor-outcome", "Nothing to do");
      window.until(
          "the file shows", () -> code(window).getText().contains("DB_PASSWORD: ‹secret 1›"));

      replace(window, "    image:", "    imagee:");
      window.sees("#editor-outcome", "compose.yaml:3");
      window.robot.type(KeyCode.ESCAPE);
      window.click("Keep editing");
      replace(window, "imagee", "image");
      replace(window, "safe", "debug");
      window.sees("#editor-outcome", "environment.MODE");
      assertThat(window.text(".root")).doesNotContain("CANARY");
      window.click("Save and sync");

      window.sees("#outcome", "is in sync");
      assertThat(stack.file("compose.yaml")).hasContent(compose.replace("safe", "debug"));
      assertThat(stack.there("docker exec $P-web-1 sh -c 'echo $MODE'")).isEqualTo("debug");
    }
  }

  @Test
  void aLocalFileThatChangedMeanwhileIsNotOverwritten() {
    try (TestStack stack = new TestStack(home, "services: {web: {image: 'lab/app:1'}}\n");
        Fleet fleet = stack.fleet()) {
      StackEditor editor = fleet.editor(new StackId(stack.name, "h1"));
      EditBuffer buffer = editor.open(editor.files().getFirst());
      buffer.setText(buffer.text().replace("app:1", "app:2"));
      stack.edit("web", "other");

      assertThatThrownBy(editor.edit(List.of(buffer))::write).hasMessageContaining("has changed");
      assertThat(stack.folder.resolve("compose.yaml")).content().contains("other", "app:1");
    }
  }

  @Test
  void anEditOfAFileInGitIsAPatch() {
    try (GitStack stack = new GitStack(home)) {
      stack.commit("Add", "services:\n  web:\n    image: lab/app:1");
      try (Fleet fleet = stack.fleet(stack.access(false))) {
        StackEditor editor = fleet.editor(stack.id());
        EditBuffer buffer = editor.open(editor.files().getFirst());
        buffer.setText(buffer.text().replace("web", "front"));

        assertThat(editor.preview(List.of(buffer)).plan().operations())
            .anyMatch(step -> step.target().endsWith("front-1"));
        editor.edit(List.of(buffer)).savePatch(home.resolve("edit.patch"));
        assertThat(stack.sh("git apply ../edit.patch; cat compose.yaml")).contains("  front:");
      }
    }
  }

  private static void replace(Driver window, String old, String text) {
    window.robot.interact(() -> {
      int at = code(window).getText().indexOf(old);
      code(window).replaceText(at, at + old.length(), text);
    });
  }

  private static CodeArea code(Driver window) {
    return (CodeArea) window.stage.getScene().lookup("#code");
  }
}
