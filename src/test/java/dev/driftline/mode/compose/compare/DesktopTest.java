package dev.driftline.mode.compose.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.Json;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DesktopTest {
  @ParameterizedTest
  @CsvSource({
    "Docker Desktop, 6.6-linuxkit, C:\\Users\\Me\\app, /run/desktop/mnt/host/c/Users/Me/app, true",
    "Docker Desktop, 6.6-linuxkit, c:/users/me/APP/, /host_mnt/c/Users/Me/app, true",
    "Docker Desktop, 6.6-microsoft-standard-WSL2, /mnt/c/Users/Me, /run/desktop/mnt/host/c/Users/Me, true",
    "Docker Desktop, 6.6-microsoft-standard-WSL2, //c/Users/Me, C:\\Users\\Me, true",
    "Docker Desktop, 6.6-microsoft-standard-WSL2, \\\\wsl$\\Ubuntu\\srv, \\\\wsl.localhost\\Ubuntu\\srv, true",
    "Docker Desktop, 6.6-microsoft-standard-WSL2, C:\\app, D:\\app, false",
    "Docker Desktop, 6.6-microsoft-standard-WSL2, /home/me/App, /home/me/app, false",
    "Docker Desktop, 6.6-linuxkit, /tmp/app, /host_mnt/private/tmp/app, true",
    "fedora, 6.6-microsoft-standard-WSL2, C:\\Users\\Me, /mnt/c/Users/Me, true",
    "Debian, 6.1.0-amd64, /mnt/c/app, /c/app, false",
    "Debian, 6.1.0-amd64, /mnt/c/App, /mnt/c/app, false"
  })
  void knowsOneFolderByAllItsSpellings(
      String system, String kernel, String one, String other, boolean same) {
    JsonNode info = Json.object().put("OperatingSystem", system).put("KernelVersion", kernel);
    Inventory host = new Inventory("1.51", info, true, false, List.of(), List.of(), List.of());

    assertThat(Desktop.canonical(one, host).equals(Desktop.canonical(other, host))).isEqualTo(same);
  }
}
