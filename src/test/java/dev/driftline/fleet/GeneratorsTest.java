package dev.driftline.fleet;

import static dev.driftline.fleet.GitStack.messages;
import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.yaml.YamlWriter;
import dev.driftline.drift.report.RenderedFile;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EngineTest
class GeneratorsTest {
  private static final String PLAIN = "services: {plain: {image: 'lab/app:1', network_mode: none}}";
  private static final String FLUX =
      "echo '{version: 1, commandUpdated: {generators: [{command: cat made.txt}]}}' >.flux.yaml\n";
  private static final String MADE =
      "echo '" + PLAIN.replace("plain", "made").replace("'", "\"") + "' >made.txt\n";

  @TempDir Path home;
  private GitStack stack;

  @BeforeEach
  void create() {
    stack = new GitStack(home);
    stack.commit("Plain", PLAIN);
  }

  @AfterEach
  void clean() {
    stack.close();
  }

  @Test
  void mergesWithThePlainFilesAndSeesOnlyItsOwnVariables() {
    stack.repo.commit(
        "Generator",
        """
        cat >make.sh <<'END'
        cat <<YAML
        services:
          plain: {environment: {DB_PASSWORD: $(cat token)}}
          made: {image: 'lab/app:1', command: [echo, "$DRIFTLINE_STACK $DRIFTLINE_HOST $REGION [$DOCKER_HOST]"]}
        YAML
        END
        mkdir ../private; echo CANARY-1 >../private/token\
        """);

    StackReport report =
        stack.with("generate: [sh make.sh], overlay: private, environment: {REGION: eu}").status();

    RenderedFile rendered = report.details().rendered();
    assertThat(rendered.contributors())
        .isEqualTo(
            Map.of(
                "plain",
                List.of("compose.yaml", "generator `sh make.sh`"),
                "made",
                List.of("generator `sh make.sh`")));
    assertThat(YamlWriter.write(rendered.masked()))
        .contains(stack.name + " h1 eu []", "DB_PASSWORD: (secret)")
        .doesNotContain("CANARY");
    assertThat(stack.sh("grep -Rl CANARY ../.driftline || true")).isEmpty();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fails          | cat made.txt; echo vault is sealed >&2; exit 3 | 60s | exit code 3: vault is sealed
          quotes its env | cat .env >&2; false                            | 60s | API_TOKEN=.secret
          hangs          | echo waiting >&2; sleep 600                    | 1s  | timed out after 1 s
          floods         | yes                                            | 60s | more than the limit
          silent         | echo no template >&2                           | 60s | printed nothing.*no template
          only a comment | echo '# none'; echo ---                        | 60s | printed nothing
          no YAML        | echo 'a: ['                                    | 60s | did not print valid YAML
          no compose     | echo 'servces: {}'                             | 60s | generator-1:1.*output of the generator
          """)
  void aGeneratorThatGoesWrongMakesTheStackUnknown(
      String name, String script, String limit, String words) {
    stack.repo.commit(
        "Generator",
        MADE + "echo API_TOKEN=CANARY-1 >.env; cat >make.sh <<'END'\n" + script + "\nEND");

    StackReport report =
        stack.with("generate: [{command: sh make.sh, timeout: " + limit + "}]").status();

    assertThat(report.sync()).isEqualTo(SyncState.UNKNOWN);
    assertThat(messages(report)).containsPattern(words).doesNotContain("CANARY");
  }

  @Test
  void neverPrunesWhatAShadowedFileDeclares() {
    stack.sh(
        "echo 'services: {gone: {image: \"lab/app:1\", network_mode: none}}' >../gone.yaml; docker-compose -p $P -f compose.yaml -f ../gone.yaml up -d; rm ../gone.yaml");
    stack.repo.commit("Flux", FLUX + MADE + "echo 'services: [' >>compose.yaml");
    assertThat(messages(stack.sync(stack.access(false)).after()))
        .contains("cannot be read, so nothing is pruned");
    assertThat(stack.running()).containsExactly("gone", "made", "plain");

    stack.commit("Mend", PLAIN.replace("app:1", "app:${TAG:?}"));
    stack.assertSyncs();

    assertThat(stack.running()).containsExactly("made", "plain");
    assertThat(messages(stack.status()))
        .contains(
            "compose.yaml:1: this file is not deployed",
            "\"cat compose.yaml\"",
            "only this hidden file declares plain");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          found above           | true                                                      | made       | compose.yaml
          nearer scanForFiles   | echo '{version: 1, scanForFiles: {}}' >app/.flux.yaml     | plain      | ''
          included by a command | sed -i 's/made.txt}/made.txt}, {command: cat compose.yaml}/' .flux.yaml | made plain | ''
          each hidden file      | cp app/compose.yaml app/more.yml; echo 'a: 1' >app/vars.yaml | made    | compose.yaml more.yml
          patch merged last     | sed -i 's/commandUpdated: {/patchUpdated: {patchFile: patch.yaml, /' .flux.yaml; sed 's/plain/extra/' compose.yaml >app/patch.yaml | extra made | compose.yaml
          patch may be missing  | sed -i 's/commandUpdated: {/patchUpdated: {patchFile: patch.yaml, /' .flux.yaml | made | compose.yaml
          """)
  void followsFluxsRules(String name, String script, String services, String shadowed) {
    stack.repo.commit(
        "Flux", FLUX + "mkdir app; cp compose.yaml app; (cd app; " + MADE + ")\n" + script);

    StackReport report = stack.with("path: app").status();

    assertThat(report.services().stream().map(ServiceReport::name).collect(Collectors.joining(" ")))
        .as(messages(report))
        .isEqualTo(services);
    assertThat(
            report.findings().stream()
                .filter(finding -> finding.message().contains("is not deployed"))
                .map(finding -> finding.origin().file().getFileName().toString())
                .collect(Collectors.joining(" ")))
        .isEqualTo(shadowed);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          no version   | {scanForFiles: {}}                                                    | needs "version: 1"
          two kinds    | {version: 1, scanForFiles: {}, commandUpdated: {}}                    | exactly one of
          unknown key  | {version: 1, commandUpdated: {generator: []}}                         | Did you mean "generators"?
          no patchFile | {version: 1, patchUpdated: {generators: [{command: cat compose.yaml}]}} | needs "generators" and "patchFile"
          """)
  void namesTheFaultInAFluxFile(String name, String file, String words) {
    stack.repo.commit("Flux", "echo '" + file + "' >.flux.yaml");
    assertThat(messages(stack.status())).startsWith(".flux.yaml:1: ").contains(words);
  }
}
