package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One {@code sync} whose first changes decide what else it can and must do. */
@EngineTest
class SeveralStacksTest {
  @TempDir Path home;

  private static JsonNode sync(TestStack stack, String... more) {
    List<String> words =
        new ArrayList<>(
            List.of("sync", "--yes", "--format", "json", "-w", stack.workspaceFile().toString()));
    words.addAll(List.of(more));
    return CommandRun.of(stack.computer(), words.toArray(String[]::new)).exiting(0).json();
  }

  @Test
  void aStackGetsTheExternalNetworkThatALaterOneCreates() {
    try (TestStack owner = new TestStack(home, "services: {proxy: {image: 'lab/app:1'}}");
        TestStack user =
            new TestStack(
                home,
                "{services: {a: {image: 'lab/app:1'}}, networks: {default: {external: true, name: "
                    + owner.name
                    + "_default}}}")) {
      user.alsoInWorkspace("  %s: {path: %s, hosts: [h1]}".formatted(owner.name, owner.name));
      assertThat(sync(user).path("stacks")).hasSize(2);
      assertThat(user.sh("docker exec $P-a-1 ping -c1 proxy")).contains("1 packets received");
    }
  }

  @Test
  void aStackFollowsTheTagThatAnotherPulled() {
    try (TestStack puller =
            new TestStack(
                home, "services: {a: {image: '" + Lab.REGISTRY + "/@P:1', pull_policy: always}}");
        TestStack other =
            new TestStack(
                home, "services: {a: {image: '" + Lab.REGISTRY + "/" + puller.name + ":1'}}")) {
      String image = Lab.REGISTRY + "/" + puller.name + ":1";
      other.sh("docker tag lab/app:1 " + image);
      other
          .up()
          .alsoInWorkspace("  %s: {path: %s, hosts: [h1]}".formatted(puller.name, puller.name));
      other.lab.sh(
          "h2", "R=" + image + "; docker tag lab/app:2 $R; docker push -q $R; docker rmi $R");
      sync(other);
      assertThat(other.sh("docker exec $P-a-1 sh -c 'echo $APP_VERSION'")).isEqualTo("2");
    }
  }

  @Test
  void aNetworkIsRecreatedOnceTheOrphanOnItIsPruned() {
    try (TestStack stack =
        new TestStack(
                home,
                "{services: {old: {image: 'lab/app:1'}, a: {image: 'lab/app:1'}}, networks: {default: {internal: false}}}")
            .up()) {
      stack.edit("old: {image: 'lab/app:1'}, ", "").edit("false", "true");
      assertThat(sync(stack, "--prune").at("/stacks/0/operations"))
          .map(operation ->
              operation.path("action").asText() + " " + operation.path("state").asText())
          .containsExactly("remove done", "recreate done", "restart done");
    }
  }
}
