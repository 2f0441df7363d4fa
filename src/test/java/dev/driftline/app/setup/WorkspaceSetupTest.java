package dev.driftline.app.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.base.StackId;
import dev.driftline.desired.edit.WorkspaceEditor;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.desired.workspace.Workspaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspaceSetupTest {
  private static final String WORKSPACE =
      """
      version: 1
      # our fleet
      hosts:
        edge: ssh://edge  # in the rack
        old: ssh://old
      stacks:
        # the shop
        shop:
          path: shop
          hosts: [edge, old]
          overrides:
            old: {profiles: [legacy]}
        wiki: {path: wiki, hosts: [old]}
      """;

  @TempDir Path home;
  private WorkspaceSetup setup;

  @BeforeEach
  void open() throws IOException {
    setup =
        new WorkspaceSetup(
            Files.writeString(home.resolve("driftline.yaml"), WORKSPACE),
            new Computer(Map.of(), home, home));
  }

  private List<String> stacks() {
    return Workspaces.read(setup.file(), setup.computer()).stacks().stream()
        .map(stack -> stack.id() + " " + stack.files())
        .toList();
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(home.resolve(file).getParent());
    Files.writeString(home.resolve(file), text);
  }

  @Test
  void hostsChangeAndGoWhileCommentsStay() throws IOException {
    setup.putHost("edge", new HostAddress.Url("ssh://deploy@edge", null));
    setup.putHost("prod", new HostAddress.Context("prod"));
    setup.removeHost("old");
    assertThat(stacks()).containsExactly("shop on edge []");
    assertThat(Workspaces.read(setup.file(), setup.computer()).hosts().values())
        .extracting(HostAddress::display)
        .containsExactly("ssh://deploy@edge", "context prod");
    assertThat(Files.readString(setup.file()))
        .contains("# our fleet", "# in the rack", "# the shop");
  }

  @ParameterizedTest
  @ValueSource(strings = {"~/certs", "certs", "./certs"})
  void aFolderOfCertificatesIsSavedSoThatItWorksOnOtherComputers(String spelling)
      throws IOException {
    write(
        "driftline.yaml", "version: 1\nhosts:\n  a: {url: 'tcp://a:2376', tls: " + spelling + "}");

    setup.putHost("a", new HostAddress.Url("tcp://moved:2376", home.resolve("certs")));
    setup.putHost("b", new HostAddress.Url("tcp://b:2376", home.resolve("keys/b")));

    assertThat(Files.readString(setup.file()))
        .contains("moved", "~/keys/b")
        .containsPattern("tls: ['\"]?" + Pattern.quote(spelling))
        .doesNotContain(home.toString());
    assertThat(Workspaces.read(setup.file(), setup.computer()).hosts().get("b"))
        .isEqualTo(new HostAddress.Url("tcp://b:2376", home.resolve("keys/b")));
  }

  @Test
  void certificatesBesideTheWorkspaceMoveWithIt() throws IOException {
    Path file = Files.createDirectory(home.resolve("infra")).resolve("driftline.yaml");
    Files.writeString(file, "version: 1\nhosts:\n  b: {url: 'ssh://b'}\n");
    HostAddress address = new HostAddress.Url("tcp://a:2376", file.resolveSibling("certs"));

    new WorkspaceSetup(file, setup.computer()).putHost("a", address);

    assertThat(Files.readString(file)).contains("./certs").doesNotContain("infra");
    assertThat(Workspaces.read(file, setup.computer()).hosts()).containsEntry("a", address);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ghp_CANARY000000000000000000000000000000", "glpat-CANARY-1"})
  void aTokenInTheUsersPlaceIsNeverSaved(String token) throws IOException {
    SourcePlace place = new SourcePlace.Repository("https://" + token + "@example.com/a.git", "");

    assertThatThrownBy(() -> setup.putSource("infra", place))
        .hasMessageContaining("token")
        .hasMessageNotContaining("CANARY");
    assertThat(Files.readString(setup.file())).isEqualTo(WORKSPACE);
  }

  @Test
  void aPasswordInAnAddressIsNeverSaved() throws IOException {
    assertThatThrownBy(() ->
            setup.putSource(
                "infra",
                new SourcePlace.Repository("https://me:CANARY-1@example.com/infra.git", "")))
        .hasMessageNotContaining("CANARY");
    assertThatThrownBy(
            () -> setup.putHost("new", new HostAddress.Url("ssh://me:CANARY-1@edge", null)))
        .hasMessageNotContaining("CANARY");
    assertThat(Files.readString(setup.file())).isEqualTo(WORKSPACE);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void proposesWhichFilesAreWhichProject(boolean git) throws IOException, InterruptedException {
    write("infra/apps/blog/compose.yaml", "services: {web: {image: a}, db: {image: b}}");
    write("infra/apps/blog/prod.yaml", "services: {web: {image: c}}");
    write(
        "infra/metrics/docker-compose.yml",
        "services: {prometheus: {image: a}, grafana: {image: b}}");
    write("infra/Vault/compose.yaml", "services: {vault: {image: '${TAG:?}'}}");
    write("infra/idle/compose.yaml", "services: {app: {image: a}}");
    write("infra/node_modules/x/compose.yaml", "services: {}");
    if (git) {
      String commit =
          "git init -q; git add -A; git -c user.name=t -c user.email=t@example.com commit -qm t";
      assertThat(
              new ProcessBuilder("sh", "-ec", commit)
                  .directory(home.resolve("infra").toFile())
                  .start()
                  .waitFor())
          .isZero();
    }
    List<RunningProject> running =
        List.of(
            new RunningProject(
                "edge", "blog", false, Set.of("web"), "/srv/blog", List.of("compose.yaml")),
            new RunningProject(
                "old",
                "blog",
                false,
                Set.of("web"),
                "/srv/blog",
                List.of("compose.yaml", "prod.yaml")),
            new RunningProject("edge", "mon", true, Set.of("prometheus", "grafana"), "", List.of()),
            new RunningProject("edge", "vault", false, Set.of("vault"), "/srv/v", List.of()),
            new RunningProject("edge", "other", false, Set.of("app"), "/srv/other", List.of()));
    SourcePlace place =
        git ? new SourcePlace.Repository("infra", "") : new SourcePlace.Folder("infra");
    List<Proposal> proposals = Proposal.in(setup.open("infra", place), running);
    assertThat(proposals)
        .extracting(stack -> stack.name() + " " + stack.path() + " " + stack.hosts())
        .containsExactly(
            "blog apps/blog [edge]",
            "blog apps/blog [old]",
            "mon metrics [edge]",
            "vault Vault [edge]",
            "idle idle []");

    setup.putSource("infra", place);
    proposals.subList(0, 4).forEach(stack -> setup.addStack("infra", stack));
    assertThat(setup.sources()).containsEntry("infra", place);
    assertThat(stacks())
        .contains("blog on edge []", "blog on old [compose.yaml, prod.yaml]", "mon on edge []");
    setup.removeSource("infra");
    assertThat(stacks()).hasSize(3);
  }

  @Test
  void whatWasSaidOfDiscoveredStacksGoesWithDiscovery(@TempDir Path folder) throws IOException {
    Computer computer = new Computer(Map.of("DRIFTLINE_HOME", folder + "/state"), folder, folder);
    Path file =
        Files.writeString(
            folder.resolve("driftline.yaml"),
            "hosts:\n  a: ssh://a\n  b: ssh://b\nstacks:\n  shop: {path: shop, hosts: [a]}\n");
    WorkspaceSetup setup = new WorkspaceSetup(file, computer);
    setup.setDiscover("b", true);
    WorkspaceEditor.takeOver(file, new StackId("shop", "b"), computer);
    WorkspaceEditor.takeOver(file, new StackId("wiki", "b"), computer);

    Workspace discovering = Workspaces.read(file, computer);
    assertThat(discovering.stacks()).extracting(StackConfig::takeOver).containsExactly(false);
    assertThat(discovering.discovery().settings().values())
        .extracting(StackConfig::takeOver)
        .containsExactly(true, true);

    setup.setDiscover("b", false);
    assertThat(setup.listedStacks()).containsExactly("shop");
    assertThat(Files.readString(file)).doesNotContain("take_over", "discover");
  }

  @ParameterizedTest
  @CsvSource({
    "edge:/opt/stacks/, /opt/stacks",
    "edge:/srv/infra.git,",
    "edge:ops/infra,",
    "forge:/opt/stacks,",
    "edge://x,"
  })
  void aPathAfterAHostsNameIsAFolderOnThatHost(String typed, @Nullable String folder) {
    assertThat(HostFolderSearch.of(typed, Set.of("edge")).map(HostFolderSearch::folder))
        .isEqualTo(Optional.ofNullable(folder));
  }
}
