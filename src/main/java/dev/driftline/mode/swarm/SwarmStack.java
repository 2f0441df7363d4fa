package dev.driftline.mode.swarm;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.registry.SwarmApi;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.LoadedStack;
import dev.driftline.mode.api.ScannedHost;
import dev.driftline.mode.swarm.check.SwarmAssessment;
import dev.driftline.mode.swarm.check.SwarmContext;
import dev.driftline.mode.swarm.plan.ImageResolver;
import dev.driftline.mode.swarm.spec.DesiredSwarm;
import dev.driftline.mode.swarm.spec.ServiceImage;
import java.util.stream.Stream;

/** A swarm stack's files, translated for one manager. */
public record SwarmStack(StackConfig config, DesiredSwarm desired) implements LoadedStack {
  @Override
  public Project project() {
    return desired.project();
  }

  @Override
  public Stream<String> images() {
    return desired.services().values().stream().map(ServiceImage::of);
  }

  @Override
  public Assessment assess(LiveHost live, ScannedHost host, boolean forSync) {
    Engine engine = host.engine();
    return new SwarmResult(
        SwarmAssessment.of(new SwarmContext(config, desired, live), false),
        engine == null ? ImageResolver.NONE : new SwarmApi(engine, host.computer())::distributions,
        host.computer());
  }
}
