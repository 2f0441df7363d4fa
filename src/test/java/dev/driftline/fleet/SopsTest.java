package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.SopsKeys;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EngineTest
class SopsTest {
  private static final String COMPOSE =
      """
      services:
        a:
          image: lab/app:1
          stop_grace_period: 0s
          env_file: app.env
          environment: {A: '${FROM_DOTENV}', C: 'secret://referred'}
          secrets: [mounted]
          configs: [settings]
          volumes: ['./app.ini:/app.ini:ro', './plain.txt:/plain.txt:ro']
      secrets: {referred: {file: referred.txt}, mounted: {file: mounted.enc}}
      configs: {settings: {file: settings.yaml}}
      """;
  private static final String SEEN =
      "docker exec $P-a-1 sh -c 'echo $A $B $C; cat /run/secrets/mounted /settings /app.ini /plain.txt'";

  @TempDir Path home;

  @ParameterizedTest(name = "in a folder of its own: {0}")
  @ValueSource(booleans = {true, false})
  void theServiceGetsPlaintextAndTheSourceStaysEncrypted(boolean remote) {
    try (TestStack stack = new TestStack(home, COMPOSE)) {
      stack
          .write(".env", "FROM_DOTENV=one\n")
          .write("app.env", "B='two'\n")
          .write("referred.txt", "three")
          .write("mounted.enc", "four\n")
          .write("settings.yaml", "five: x\n")
          .write("app.ini", "[six]\na = y\n")
          .write("plain.txt", "seven");
      SopsKeys.encrypt(
          stack, ".env", "app.env", "referred.txt", "mounted.enc", "settings.yaml", "app.ini");
      stack.sh("sed -i 's/$/\\r/' app.env");
      if (remote) {
        stack
            .with("remote_dir: " + home.resolve("server"))
            .with("mounted_files: [app.ini, plain.txt]");
      }
      String source = stack.sh("cksum .env *");

      stack.assertSyncs();

      assertThat(stack.sh(SEEN)).isEqualTo("one two three\nfour\nfive: x\n[six]\na = y\nseven");
      assertThat(stack.sh("cksum .env *")).isEqualTo(source);

      SopsKeys.encrypt(
          stack
              .write(".env", "FROM_DOTENV=1\n")
              .write("app.env", "B=2\n")
              .write("settings.yaml", "five: z\n"),
          ".env",
          "app.env",
          "settings.yaml");
      assertThat(stack.status().findings())
          .filteredOn(Finding::isDrift)
          .hasSize(3)
          .allSatisfy(finding ->
              assertThat(finding.desired() + " " + finding.actual())
                  .isEqualTo("(secret) (secret)"));
    }
  }

  @Test
  void withoutTheKeyTheStackIsUnknown() {
    try (TestStack stack =
        new TestStack(home, "services: {a: {image: 'lab/app:1', env_file: app.env}}")) {
      SopsKeys.encrypt(stack.write("app.env", "A=b\n"), "app.env");
      stack.sh("rm ../.config/sops/age/keys.txt");

      StackReport report = stack.status();

      assertThat(report.sync()).isEqualTo(SyncState.UNKNOWN);
      assertThat(report.findings().getFirst().message())
          .contains("app.env: this SOPS file could not be decrypted");
    }
  }
}
