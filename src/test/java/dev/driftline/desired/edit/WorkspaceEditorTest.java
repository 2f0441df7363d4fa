package dev.driftline.desired.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceEditorTest {
  private static final String TEXT =
      """
      version: 1
      hosts:
        one: ssh://one
        two: ssh://two
      stacks:
        shop:
          path: shop
          hosts: [one, two] # both
      """;

  @TempDir Path folder;
  private Path file;
  private Computer computer;

  @BeforeEach
  void write() throws IOException {
    file = Files.writeString(folder.resolve("driftline.yaml"), TEXT);
    computer = new Computer(Map.of(), folder, folder);
  }

  @Test
  void takesOverOneHostOnce() {
    StackId id = new StackId("shop", "two");

    assertThat(WorkspaceEditor.takeOver(file, id, computer)).isTrue();
    assertThat(WorkspaceEditor.takeOver(file, id, computer)).isFalse();

    assertThat(file).hasContent(TEXT + "    overrides:\n      two:\n        take_over: true\n");
    assertThat(Workspaces.read(file, computer).stacks())
        .map(StackConfig::takeOver)
        .containsExactly(false, true);
  }

  @Test
  void takesOverADiscoveredStack() throws IOException {
    Files.createDirectory(folder.resolve("Wiki"));
    Files.writeString(
        file, TEXT + "sources:\n  here: {path: ., paths: ['*'], hosts: [one, two]}\n");

    WorkspaceEditor.takeOver(file, new StackId("Wiki", "one"), computer);

    assertThat(Workspaces.read(file, computer).stacks())
        .filteredOn(stack -> stack.project().equals("wiki"))
        .map(StackConfig::takeOver)
        .containsExactly(true, false);
  }

  @Test
  void writesNothingThatWouldBreakTheWorkspace() {
    assertThatThrownBy(
            () -> WorkspaceEditor.change(file, computer, edits -> edits.remove("hosts", "two")))
        .hasMessageContaining("unknown host \"two\"");
    assertThatThrownBy(() -> WorkspaceEditor.takeOver(file, new StackId("shop", "three"), computer))
        .hasMessageContaining("does not declare shop on three");
    assertThat(file).hasContent(TEXT);
  }

  @Test
  void writesThroughALinkAndKeepsTheMode() throws IOException {
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw-r--"));
    Path link = Files.createSymbolicLink(folder.resolve("link.yaml"), file);

    WorkspaceEditor.set(
        link, List.of("hosts", "prod"), Json.object().put("context", "prod"), computer);

    assertThat(link).isSymbolicLink();
    assertThat(Workspaces.read(file, computer).hosts())
        .containsEntry("prod", new HostAddress.Context("prod"));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-rw-r--");
    assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
  }
}
