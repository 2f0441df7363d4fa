package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.actual.state.Image;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.mode.api.ImageUse;
import java.util.List;
import org.junit.jupiter.api.Test;

class ImageNotesTest {
  @Test
  void aTagVariesOnlyBetweenTheHostsOfOneStack() {
    List<ImageUse> uses =
        List.of(use("proxy", "a", "1"), use("proxy", "b", "2"), use("wiki", "a", "1"));

    assertThat(ImageNotes.acrossHosts(uses))
        .containsOnlyKeys(new StackId("proxy", "a"), new StackId("proxy", "b"));
  }

  private static ImageUse use(String stack, String host, String id) {
    return new ImageUse(
        new StackId(stack, host),
        "web",
        ImageReference.tryParse("caddy:2").orElseThrow(),
        new Image(Json.object().put("Id", "sha256:" + id)));
  }
}
