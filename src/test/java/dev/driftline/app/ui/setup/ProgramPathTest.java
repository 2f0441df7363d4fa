package dev.driftline.app.ui.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.OperatingSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramPathTest {
  @ParameterizedTest
  @CsvSource({
    "MACOS, /usr/bin:/bin:/usr/sbin:/sbin, /opt/homebrew/bin, /u/.orbstack/bin /u/.rd/bin /opt/podman/bin /usr/local/bin /sbin",
    "MACOS, /mine:/usr/bin, /mine, /opt/homebrew/bin",
    "LINUX, /usr/bin:/bin:/usr/sbin:/sbin, /usr/bin, /snap/bin /u/.rd/bin /u/.local/bin",
    "LINUX, '', /home/linuxbrew/.linuxbrew/bin, /usr/bin"
  })
  void addsTheUsualFolders(OperatingSystem system, String inherited, String first, String others) {
    assertThat(ProgramPath.of(system, inherited, "/u").split(":", -1))
        .startsWith(first)
        .contains(others.split(" ", -1))
        .doesNotHaveDuplicates();
  }

  @Test
  void windowsKeepsItsOwn() {
    assertThat(ProgramPath.of(OperatingSystem.WINDOWS, "C:\\a;D:\\b", "C:\\u"))
        .isEqualTo("C:\\a;D:\\b");
  }
}
