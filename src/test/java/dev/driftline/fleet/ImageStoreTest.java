package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.driftline.base.Json;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.SyncState;
import dev.driftline.lab.ContainerdLab;
import dev.driftline.lab.EngineTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * What only the containerd store does: it keeps an index of manifests, and drops unnamed images.
 */
@EngineTest
@ExtendWith(ContainerdLab.class)
class ImageStoreTest {
  /**
   * {@code load BUILD ARCHITECTURE…} loads an index as {@code $P:1}. The build is only its
   * annotation.
   */
  private static final String LOAD =
      """
      blob() {
        cat >oci/new; sum=$(sha256sum oci/new | cut -c1-64)
        printf '"mediaType":"application/vnd.oci.image.%s","digest":"sha256:%s","size":%s' $1 $sum $(wc -c <oci/new)
        mv oci/new oci/blobs/sha256/$sum
      }
      load() {
        rm -rf oci; mkdir -p oci/blobs/sha256; list=
        layer=$(blob layer.v1.tar <$ROOTFS)
        for cpu in "${@:2}"; do
          config=$(printf '{"os":"linux","architecture":"%s","rootfs":{"type":"layers","diff_ids":["sha256:%s"]},
            "config":{"Env":["PATH=/bin","CPU=%s"],"Cmd":["sleep","600"]}}' $cpu $(sha256sum $ROOTFS | cut -c1-64) $cpu | blob config.v1+json)
          list+=,{$(printf '{"schemaVersion":2,"config":{%s},"layers":[{%s}]}' $config $layer | blob manifest.v1+json)
          list+=',"platform":{"os":"linux","architecture":"'$cpu'"}}'
        done
        index=$(printf '{"schemaVersion":2,"manifests":[%s],"annotations":{"build":"%s"}}' ${list#,} $1 | blob index.v1+json)
        printf '{"schemaVersion":2,"manifests":[{%s,"annotations":{"io.containerd.image.name":"docker.io/library/%s:1"}}]}' $index $P >oci/index.json
        echo '{"imageLayoutVersion":"1.0.0"}' >oci/oci-layout
        tar -C oci -c . | docker load
      }
      """;

  @TempDir Path home;
  private TestStack stack;

  @BeforeEach
  void needsTheStore() {
    stack = new TestStack(home, "");
    assumeTrue(stack.lab.hasContainerdStore(), "it needs the containerd store");
  }

  @AfterEach
  void clean() {
    stack.close();
    stack.sh("docker images --format '{{.Repository}}:{{.Tag}}' \"$P*\" | xargs -r docker rmi");
  }

  @Test
  void eachPlatformHasItsOwnDefaultsAndANewIndexAloneIsNoDrift() throws IOException {
    stack.write(
        "compose.yaml",
        """
        x-app: &app {image: '@P:1', network_mode: none, stop_grace_period: 0s}
        services:
          intel: {<<: *app, platform: linux/amd64}
          arm: {<<: *app, platform: linux/arm64}
        """);
    load("first amd64 arm64");
    stack.assertSyncs();
    assertThat(stack.inspect("arm-1", "{{.Config.Env}}")).contains("CPU=arm64");

    load("second amd64 arm64");
    stack.sh("docker rmi -f $(docker inspect -f '{{.Image}}' $P-arm-1) || true");

    assertThat(stack.sh("docker inspect -f '{{.Id}}' $P:1"))
        .isNotEqualTo(stack.inspect("arm-1", "{{.Image}}"));
    assertThat(stack.status().findings()).isEmpty();
    try (Fleet live = stack.fleet()) {
      Path file =
          Files.writeString(
              home.resolve("snapshot.json"), Json.compact(live.snapshot(stack.scope())));
      try (Fleet recorded = Fleets.recorded(live.workspace(), file, stack.computer())) {
        assertThat(recorded.read(stack.scope()).stacks().getFirst().sync())
            .isEqualTo(SyncState.IN_SYNC);
      }
    }
  }

  @Test
  void aBuiltServiceRollsBackAlthoughItsTagHasMoved() {
    stack.write(
        "compose.yaml", "services: {a: {build: ., network_mode: none, stop_grace_period: 0s}}");
    for (String version : List.of("one", "two")) {
      stack.write("Dockerfile", "FROM lab/app:1\nENV BUILT=" + version).assertSyncs();
    }
    stack.sh("docker image prune -f");

    stack.assertSyncs(PlanOptions.SYNC.toward(Goal.Rollback.to(1)));

    assertThat(stack.sh("docker exec $P-a-1 env")).contains("BUILT=one");
  }

  private void load(String arguments) {
    stack.sh(
        "ROOTFS=" + stack.lab.folder().resolve("rootfs.tar") + "\n" + LOAD + "load " + arguments);
  }
}
