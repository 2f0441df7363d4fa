package dev.driftline.actual.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KnownHostsTest {
  @TempDir Path home;

  @Test
  void offersContextsAndPlainSshAliases() throws IOException {
    Files.writeString(
        Files.createDirectories(home.resolve(".docker/contexts/meta/1")).resolve("meta.json"),
        "{\"Name\": \"prod\"}");
    Files.writeString(
        Files.createDirectories(home.resolve(".docker/contexts/meta/2")).resolve("meta.json"), "{");
    Files.writeString(
        Files.createDirectories(home.resolve(".ssh/conf.d")).resolve("gpu.conf"),
        "host=gpu\nInclude ~/.ssh/config\n");
    Files.writeString(
        home.resolve(".ssh/config"),
        "\uFEFFHost edge \"db-1\" *.lan !not # old\r\n  HostName other\r\nInclude conf.d/*.conf\r\nHost *\r\n");
    Computer computer =
        new Computer(Map.of("DOCKER_HOST", "unix://" + home + "/none.sock"), home, home);
    assertThat(KnownHosts.of(computer))
        .extracting(offer -> offer.address().display())
        .containsExactly(
            "unix://" + home + "/none.sock",
            "context prod",
            "ssh://edge",
            "ssh://db-1",
            "ssh://gpu");
  }
}
