package dev.driftline.mode.compose.check;

import dev.driftline.base.Lists;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One service beside its containers.
 *
 * @param absent the numbers of the replicas to create
 * @param staleBuild why its image must be built again, if it must
 */
public record ServiceAssessment(
    DesiredService service,
    Lifetime lifetime,
    List<Replica> replicas,
    List<Integer> absent,
    List<Replica> surplus,
    @Nullable String staleBuild) {

  public String name() {
    return service.name();
  }

  /** Whether it is a job that has done its work, and whose container is gone. */
  public boolean finishedAndGone() {
    return service.replicas() > 0 && replicas.isEmpty() && absent.isEmpty();
  }

  /** Whether it is a job that has done its work. */
  public boolean hasFinished() {
    return service.replicas() > 0
        && absent.isEmpty()
        && replicas.stream().allMatch(replica -> lifetime.finished(replica.container()));
  }

  public boolean needsNewContainer() {
    return !absent.isEmpty()
        || staleBuild != null
        || replicas.stream().anyMatch(Replica::needsReplacing);
  }

  /** Whether its image is ignored, so that each replacement takes the one that runs. */
  public boolean keepsImage() {
    return absent.isEmpty()
        && !finishedAndGone()
        && replicas.stream()
            .allMatch(replica ->
                replica.fields().stream()
                    .anyMatch(field -> field.field().equals("image") && field.isExcused()));
  }

  List<Replica> all() {
    return Lists.concat(replicas, surplus);
  }
}
