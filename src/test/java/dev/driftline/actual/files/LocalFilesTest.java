package dev.driftline.actual.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalFilesTest {
  @ParameterizedTest
  @CsvSource({
    "/host_mnt/Users/ada/wiki, false, /Users/ada/wiki",
    "/Users/ada/wiki, false, /Users/ada/wiki",
    "/run/desktop/mnt/host/c/Users/ada, false, /mnt/c/Users/ada",
    "/run/desktop/mnt/host/c/Users/ada, true, C:\\Users\\ada",
    "/host_mnt/d, true, D:\\"
  })
  void dockerDesktopsPathsLeadToThisComputers(String onHost, boolean windows, String here) {
    assertThat(DesktopPaths.onThisComputer(onHost, windows)).isEqualTo(here);
  }

  @Test
  void aForwardedSocketDoesNotMakeThisComputersFilesTheHosts() {
    assertThat(
            Stream.of(
                    Json.object().put("Name", "another-" + Computer.machine()),
                    Json.object().put("Name", Computer.machine()),
                    Json.object().put("OperatingSystem", "Docker Desktop"))
                .map(info -> new LocalFiles(info, true).isTheHostsOwn()))
        .containsExactly(false, true, true);
  }

  @Test
  void aFolderIsListedAndAFileReplacedInPlace(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(Files.createDirectory(folder.resolve("conf")).resolve("a"), "one");
    LocalFiles files = new LocalFiles(Json.object(), false);

    assertThat(files.replace(file.toString(), "one".getBytes(UTF_8), "two".getBytes(UTF_8)))
        .isEmpty();
    assertThatThrownBy(() -> files.replace(file.toString(), "one".getBytes(UTF_8), new byte[0]))
        .hasMessageContaining("has changed");
    assertThat(file).hasContent("two");
    assertThat(files.list(Set.of(folder.toString()), 8, 9))
        .containsValue(List.of("conf", "conf/a"));
  }
}
