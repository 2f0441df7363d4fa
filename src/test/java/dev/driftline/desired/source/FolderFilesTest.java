package dev.driftline.desired.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderFilesTest {
  private final FolderFiles files = new FolderFiles();

  @TempDir private Path folder;

  @Test
  void readsAFile() throws IOException {
    Path file = Files.writeString(folder.resolve("my file"), "text");

    assertThat(files.read(file)).asString(UTF_8).isEqualTo("text");
    assertThat(List.of(file, folder, folder.resolve("absent")))
        .map(files::isFile)
        .containsExactly(true, false, false);
  }

  @Test
  void namesWhatItCannotRead() throws IOException {
    Path large = Files.write(folder.resolve("large"), new byte[(16 << 20) + 1]);

    assertThatThrownBy(() -> files.read(large))
        .hasMessage(large + " is larger than the limit of 16 MiB.");
    assertThatThrownBy(() -> files.read(folder)).hasMessage(folder + " is a folder, not a file.");
    assertThatThrownBy(() -> files.read(folder.resolve("absent")))
        .hasMessageEndingWith("absent does not exist.");
  }
}
