package dev.driftline.mode.compose.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.mode.compose.translate.Dependency;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.DesiredStack;
import java.util.List;
import java.util.Set;

/** Tells from a stack's files which services are meant to exit. */
public final class Jobs {
  private Jobs() {}

  public static Lifetime lifetime(
      DesiredService service, DesiredStack stack, Set<String> listedJobs) {
    List<Dependency> dependants =
        stack.services().stream()
            .flatMap(other -> other.dependencies().stream())
            .filter(dependency -> dependency.service().equals(service.name()))
            .toList();
    if (listedJobs.contains(service.name())
        || dependants.stream()
            .anyMatch(dependency -> dependency.condition() == Dependency.Condition.COMPLETED)) {
      return Lifetime.JOB;
    }
    JsonNode definition = service.definition();
    JsonNode condition = definition.path("deploy").path("restart_policy").path("condition");
    String restart = Json.text(condition.isMissingNode() ? definition.path("restart") : condition);
    boolean mayExit =
        restart.equals("no") || restart.equals("none") || restart.startsWith("on-failure");
    JsonNode check = definition.path("healthcheck");
    boolean checked =
        !check.isEmpty()
            && !check.path("disable").asBoolean()
            && !check.path("test").path(0).asText().equals("NONE");
    return mayExit && !checked && definition.path("ports").isEmpty() && dependants.isEmpty()
        ? Lifetime.EITHER
        : Lifetime.SERVICE;
  }
}
