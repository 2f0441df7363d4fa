package dev.driftline.mode.swarm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.read.HostReader;
import dev.driftline.actual.state.Image;
import dev.driftline.base.Computer;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.check.Parking;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.drift.secrets.SwarmMasking;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.HostAccess;
import dev.driftline.mode.api.ImageUse;
import dev.driftline.mode.api.RunningStack;
import dev.driftline.mode.swarm.apply.SwarmHalt;
import dev.driftline.mode.swarm.apply.SwarmSync;
import dev.driftline.mode.swarm.check.AssessedService;
import dev.driftline.mode.swarm.check.SwarmAssessment;
import dev.driftline.mode.swarm.check.SwarmContext;
import dev.driftline.mode.swarm.plan.ImageResolver;
import dev.driftline.mode.swarm.plan.SwarmHaltPlanner;
import dev.driftline.mode.swarm.plan.SwarmOperation;
import dev.driftline.mode.swarm.plan.SwarmPlanner;
import dev.driftline.mode.swarm.spec.FileKind;
import dev.driftline.mode.swarm.spec.ServiceImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A stack that runs as swarm services. */
public record SwarmResult(SwarmAssessment stack, ImageResolver resolver, Computer computer)
    implements Assessment {
  @Override
  public StackReport report() {
    return parked()
        ? new Parking(SwarmHaltPlanner.runningServices(stack.context())).of(stack.report())
        : stack.report();
  }

  @Override
  public void teach(Secrets secrets) {
    SwarmContext context = stack.context();
    secrets.learn(context.project());
    context.desired().files().stream()
        .filter(file -> file.kind() == FileKind.SECRET)
        .forEach(file -> secrets.learn(file.text()));
    context.ownServices().forEach(service -> SwarmMasking.teach(secrets, service));
  }

  @Override
  public Plan plan(PlanOptions options) {
    if (options.goal().halts(parked())) {
      return new SwarmHaltPlanner(stack, options).plan();
    }
    boolean rotate = options.has(Flag.ROTATE_SECRETS);
    return new SwarmPlanner(rotate ? SwarmAssessment.of(stack.context(), true) : stack, options)
        .plan(resolver);
  }

  @Override
  public boolean supports(Plan plan) {
    return SwarmPlanner.basis(stack, plan.operations()).equals(plan.basis());
  }

  @Override
  public void apply(Plan plan, HostAccess host, SyncListener listener) {
    Engine engine = host.engine();
    List<SwarmOperation> operations =
        plan.operations().stream().map(SwarmOperation.class::cast).toList();
    if (plan.options().goal().halts(parked())) {
      new SwarmHalt(stack.context(), engine, computer).run(operations, listener);
    } else {
      new SwarmSync(stack.context(), engine, host.timing(), computer, listener).run(operations);
    }
  }

  /** The nodes' images are out of reach, so only a pinned digest tells what runs. */
  @Override
  public List<ImageUse> imageUses() {
    List<ImageUse> uses = new ArrayList<>();
    for (AssessedService service : stack.services()) {
      String running = service.live() == null ? "" : service.live().image();
      String tag = ServiceImage.unpinned(running);
      if (!tag.equals(running)
          && ImageReference.same(tag, String.valueOf(service.report().desiredImage()))) {
        ObjectNode image =
            Json.object()
                .put("Id", running.substring(tag.length() + 1))
                .set("RepoDigests", Json.array(List.of(running)));
        uses.add(
            new ImageUse(
                stack.report().id(), service.name(), ImageReference.parse(tag), new Image(image)));
      }
    }
    return uses;
  }

  @Override
  public Optional<RunningStack> running(Project project, HostReader reader) {
    return Optional.of(new RunningServices(stack));
  }

  private boolean parked() {
    return stack.context().config().parked();
  }
}
