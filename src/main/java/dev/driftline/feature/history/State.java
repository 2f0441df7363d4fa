package dev.driftline.feature.history;

import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import dev.driftline.mode.api.DeployedImage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a stack ran at one moment, to which a rollback can return.
 *
 * @param point the name of its {@link RestorePoint}
 * @param commit the one that its mounted files come from; null unless the stack comes from git
 */
public record State(String point, List<DeployedImage> images, @Nullable String commit) {
  /** Equal states get one name, so that the store holds each once. */
  public static State of(RestorePoint point, List<DeployedImage> images, @Nullable String commit) {
    return new State(Hashes.sha256(Json.compact(point.json()) + images + commit), images, commit);
  }
}
