package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.base.StackId;
import dev.driftline.desired.git.Repo;
import dev.driftline.desired.workspace.SourceAccess;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One stack whose folder is a real repository. Its workspace names it as the source {@code infra}.
 */
public final class GitStack implements AutoCloseable {
  public final Lab lab = Lab.get();
  public final String name = lab.project("g");
  public final Path home;
  public final Repo repo;
  private String keys = "";

  public GitStack(Path home) {
    this.home = home;
    this.repo = new Repo(home, "infra");
  }

  /** Commits {@code compose.yaml}, and returns the commit's ID. */
  public String commit(String subject, String compose) {
    return repo.commit(subject, "cat >compose.yaml <<'END'\n" + compose + "\nEND");
  }

  /** Adds a key to the stack in the workspace. */
  public GitStack with(String key) {
    keys += ", " + key;
    return this;
  }

  /** Runs a script in the repository, with the stack's name in {@code $P}. */
  public String sh(String script) {
    return lab.sh("h1", repo.folder, "P=" + name + "\n" + script);
  }

  /** Deploys the working tree with real Compose. */
  public void up() {
    sh("docker-compose -p $P up -d --pull never");
  }

  public List<String> running() {
    return sh("docker ps -f label=com.docker.compose.project=$P --format '{{.Label \"com.docker.compose.service\"}}' | sort")
        .lines()
        .toList();
  }

  public Computer computer() {
    Map<String, String> environment = new HashMap<>(lab.computer(home).environment());
    environment.put("DRIFTLINE_SETTLE_SECONDS", "0");
    return new Computer(environment, home, home);
  }

  public Path workspaceFile() {
    try {
      return Files.writeString(
          home.resolve("driftline.yaml"),
          """
          version: 1
          hosts: {h1: '%s'}
          sources:
            infra: {git: infra, ref: main}
          stacks:
            %s: {source: infra, hosts: [h1]%s}
          """
              .formatted(lab.url("h1"), name, keys));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public StackId id() {
    return new StackId(name, "h1");
  }

  /** Allows every command. */
  public SourceAccess access(boolean offline) {
    return SourceAccess.of(computer(), offline).allowingCommands(true);
  }

  public Fleet fleet(SourceAccess access) {
    return Fleets.live(Workspaces.read(workspaceFile(), computer(), access), computer());
  }

  public StackReport status() {
    return status(access(false));
  }

  public StackReport status(SourceAccess access) {
    try (Fleet fleet = fleet(access)) {
      return fleet.read(Scope.of(id())).stacks().getFirst();
    }
  }

  /** With pruning. */
  public SyncOutcome sync(SourceAccess access) {
    try (Fleet fleet = fleet(access)) {
      PlanOptions pruning = PlanOptions.of(Flag.PRUNE);
      return fleet.apply(fleet.plan(Scope.of(id()), pruning).getFirst(), new RecordingListener());
    }
  }

  public void assertSyncs() {
    SyncOutcome outcome = sync(access(false));
    assertThat(outcome.succeeded())
        .as("%s %s", outcome.message(), outcome.after().findings())
        .isTrue();
  }

  public static String messages(StackReport report) {
    return report.findings().stream().map(Finding::message).collect(Collectors.joining("\n"));
  }

  @Override
  public void close() {
    lab.clean("h1", name);
  }
}
