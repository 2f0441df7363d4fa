package dev.driftline.fleet.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.base.StackId;
import dev.driftline.desired.stack.Applied;
import dev.driftline.desired.trust.Command;
import dev.driftline.desired.trust.Commands;
import dev.driftline.desired.trust.SourceCommand;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * The files are as commit 31f623a wrote them. {@code VersionOneTest} opens its workspace and
 * preferences, {@code HistoryTest} its history, and {@code LockTest} its lock.
 */
class ReleasedStateTest {
  private static final String COMMIT = "267702af31a386488ed2a01f02015eef561a20df";
  private final Path state =
      Path.of(getClass().getResource("/dev/driftline/desired/workspace/v1/state").toURI());
  private final Computer computer =
      new Computer(Map.of("DRIFTLINE_HOME", state.toString()), state, state);

  ReleasedStateTest() throws URISyntaxException {}

  @Test
  void anApprovalStillCoversItsCommandAndNoOther() {
    Commands commands = new Commands("/srv/shop", false, computer);

    assertThat(commands.mayRun(Command.shell(SourceCommand.Purpose.BEFORE_SYNC, "./backup.sh")))
        .isTrue();
    assertThat(commands.mayRun(Command.shell(SourceCommand.Purpose.BEFORE_SYNC, "./other.sh")))
        .isFalse();
  }

  @Test
  void theAppliedCommitIsReadFromTheNoteAndFromALabel() {
    Map<String, String> labels =
        Map.of("dev.driftline.commit", COMMIT, "dev.driftline.settings", "21cc33098a1c");

    assertThat(new AppliedCommits(computer, "ssh://edge", "shop", _ -> Map.of()).of("web"))
        .contains(new Applied(COMMIT, "21cc33098a1c"));
    assertThat(new AppliedCommits(computer, "ssh://other", "shop", _ -> labels).of("web"))
        .contains(new Applied(COMMIT, "21cc33098a1c"));
  }

  @Test
  void aSnapshotStillOpensWithItsContainersAndItsUnreachableHost() {
    try (Fleet fleet =
        Fleets.recorded(Workspace.implicit(), state.resolveSibling("snapshot.json"), computer)) {
      Report report = fleet.read(Scope.ALL);
      assertThat(report.hosts())
          .map(host -> host.name() + " " + host.reachable())
          .containsExactly("atlas true", "cedar false");
      assertThat(report.stack(new StackId("shop", "atlas")).orElseThrow().services())
          .flatMap(ServiceReport::containers)
          .map(each -> each.name() + " " + each.status())
          .containsExactly("shop-db-1 running");
    }
  }
}
