package dev.driftline.feature.updates;

import dev.driftline.actual.distribution.HttpRegistries;
import dev.driftline.actual.distribution.Registries;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Platform;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.UpdateRules;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Services for a check that needs no host. */
public final class UsedImages {
  private UsedImages() {}

  /** It runs what it declares, from this digest of an insecure registry. */
  public static UsedImage of(
      String host, String image, String digest, String platforms, UpdateRules rules) {
    return new UsedImage(
        new StackId("shop", host),
        "web",
        image,
        image,
        new Image(Json.object().put("Id", digest)),
        List.of(digest),
        Stream.of(platforms.split(" ")).map(Platform::parse).toList(),
        true,
        false,
        rules,
        "");
  }

  /** No host answers in a registry's place. */
  public static UpdateResults check(
      Computer computer, Map<String, String> facts, List<UsedImage> images) {
    try (Registries registries = new HttpRegistries(computer)) {
      return new UpdateCheck(
              registries,
              _ -> {
                throw new DriftlineException("There is no host.");
              })
          .run(images, facts);
    }
  }
}
