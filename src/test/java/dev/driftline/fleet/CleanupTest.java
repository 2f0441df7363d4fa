package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.drift.apply.StepState;
import dev.driftline.feature.usage.CleanupPlan;
import dev.driftline.feature.usage.CleanupPlan.Removal;
import dev.driftline.feature.usage.DiskReport.Part;
import dev.driftline.fleet.usage.Cleanup;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.LabEngine;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lab is shared, so only this test's own images are ever chosen. */
@EngineTest
class CleanupTest {
  private static final String COMPOSE =
      """
      services:
        a:
          image: '@P:1'
          entrypoint: [sh, -c, 'seq 2000; seq 2000 >/data/rows; exec sleep 999']
          stop_grace_period: 0s
          network_mode: none
          volumes: ['data:/data']
      volumes: {data: {}}
      """;

  private final List<StepState> ended = new ArrayList<>();
  private final Cleanup.Progress progress =
      new Cleanup.Progress() {
        @Override
        public void step(int step, StepState state, String detail) {
          if (state != StepState.RUNNING) {
            ended.add(state);
          }
        }

        @Override
        public boolean cancelled() {
          return false;
        }
      };

  @Test
  void removesWhatIsUnusedAndLeavesWhatABackupOrARollbackNeeds(@TempDir Path home) {
    try (TestStack stack = new TestStack(home, COMPOSE);
        Fleet fleet = stack.fleet()) {
      stack.sh(
          """
          docker create --name $P-seed lab/app:1 >/dev/null
          for tag in 1 2 unused late; do docker commit -c "ENV V=$tag" $P-seed $P:$tag >/dev/null; done
          docker rm $P-seed; docker tag $P:unused $P-also:unused
          """);
      stack.up().edit("@P:1", "@P:2").assertSyncs();
      // Without the tag that a sync leaves, the backup and the history must speak for it.
      stack.sh(
          "docker rmi $(docker images --format '{{.Repository}}:{{.Tag}}' | grep driftline-kept:$P-)");
      String volumes = stack.sh("docker volume ls -q -f name=$P");
      Cleanup cleanup = fleet.survey().usage().cleanup();

      CleanupPlan plan = cleanup.plan("h1");
      List<Removal> own =
          plan.removals().stream().filter(each -> each.target().contains(stack.name)).toList();
      assertThat(own)
          .extracting(each -> each.target().replace(stack.name, "P"))
          .containsExactlyInAnyOrder("P-also:unused, P:unused", "P:late");
      assertThat(plan.spared())
          .filteredOn(each -> each.target().equals(stack.name + ":1"))
          .extracting(CleanupPlan.Spared::reason)
          .containsExactly("a backup of " + stack.name + " holds its data");

      stack.edit("@P:2", "@P:late");
      assertThatThrownBy(() -> cleanup.apply("h1", own, progress))
          .hasMessageStartingWith("Nothing was removed");
      stack.edit("@P:late", "@P:2");
      cleanup.apply("h1", own, progress);

      assertThat(ended).containsExactly(StepState.DONE, StepState.DONE);
      assertThat(
              stack
                  .sh("docker images --format '{{.Repository}}:{{.Tag}}' | grep ^$P | sort")
                  .replace(stack.name, "P"))
          .isEqualTo("P:1\nP:2");
      assertThat(stack.sh("docker volume ls -q -f name=$P")).isEqualTo(volumes);
      assertDiskIsMeasured(stack);

      stack.sh("docker volume rm $(docker volume ls -q -f name=$P-driftline)");
      assertThat(cleanup.plan("h1").spared())
          .filteredOn(each -> each.target().equals(stack.name + ":1"))
          .extracting(CleanupPlan.Spared::reason)
          .containsExactly("a rollback of " + stack.name + " needs it");
      stack.sh("docker rm -f $P-a-1; docker rmi $P:1 $P:2");
    }
  }

  @Test
  void prunesTheBuildCacheThatItCounted(@TempDir Path home) {
    LabEngine.assumeDocker("it has no BuildKit");
    try (TestStack stack =
            new TestStack(home, COMPOSE)
                .write("Dockerfile", "FROM scratch\nCOPY compose.yaml /@P");
        Fleet fleet = stack.fleet()) {
      // Through the API, as the docker command reaches BuildKit only with a plugin.
      stack.sh("tar -cf ../context.tar .");
      try (Engine engine = stack.lab.engine("h1")) {
        ApiCall.Body.Streamed context = out -> Files.copy(home.resolve("context.tar"), out);
        engine.stream(
            new ApiCall(
                ApiCall.Method.POST,
                ApiPath.of("/build").with("version", "2").with("t", stack.name),
                Map.of("Content-Type", "application/x-tar"),
                context,
                Duration.ofMinutes(1),
                null),
            InputStream::readAllBytes);
      }
      stack.sh("docker rmi $P");
      Cleanup cleanup = fleet.survey().usage().cleanup();
      List<Removal> cache =
          cleanup.plan("h1").removals().stream().filter(each -> each.image() == null).toList();

      cleanup.apply("h1", cache, progress);

      assertThat(ended).containsExactly(StepState.DONE);
      assertThat(cleanup.plan("h1").removals()).noneMatch(each -> each.image() == null);
    }
  }

  private static void assertDiskIsMeasured(TestStack stack) {
    long log = Long.parseLong(stack.sh("stat -c %s " + stack.inspect("a-1", "{{.LogPath}}")));
    for (String url : List.of(stack.lab.url("h1"), stack.lab.sshUrl("h1"))) {
      try (Fleet fleet = stack.fleetAt(stack.computer(), url)) {
        assertThat(fleet.survey().usage().of(stack.scope(), true).getFirst().disk().shares())
            .filteredOn(share -> share.stack().equals(stack.name))
            .extracting(
                share -> share.bytes(Part.LOGS),
                share -> share.bytes(Part.VOLUMES),
                share -> share.bytes(Part.BACKUPS) >= 8893)
            .containsExactly(tuple(log, 8893L, true));
      }
    }
  }
}
