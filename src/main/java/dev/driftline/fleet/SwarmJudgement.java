package dev.driftline.fleet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.apply.SyncListener;
import dev.driftline.check.Parking;
import dev.driftline.engine.Engine;
import dev.driftline.engine.HostFiles;
import dev.driftline.live.Image;
import dev.driftline.model.Desk;
import dev.driftline.model.ImageReference;
import dev.driftline.model.Json;
import dev.driftline.plan.Plan;
import dev.driftline.plan.PlanOptions;
import dev.driftline.plan.PlanOptions.Flag;
import dev.driftline.report.StackReport;
import dev.driftline.secrets.Secrets;
import dev.driftline.secrets.SwarmMasking;
import dev.driftline.swarm.apply.SwarmHalt;
import dev.driftline.swarm.apply.SwarmSync;
import dev.driftline.swarm.check.AssessedService;
import dev.driftline.swarm.check.SwarmAssessment;
import dev.driftline.swarm.check.SwarmContext;
import dev.driftline.swarm.plan.ImageResolver;
import dev.driftline.swarm.plan.SwarmHaltPlanner;
import dev.driftline.swarm.plan.SwarmOperation;
import dev.driftline.swarm.plan.SwarmPlanner;
import dev.driftline.swarm.spec.FileKind;
import dev.driftline.swarm.spec.ServiceImage;
import java.util.ArrayList;
import java.util.List;

/** A stack that runs as swarm services. */
record SwarmJudgement(SwarmAssessment stack, ImageResolver resolver, Desk desk)
    implements Judgement {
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
    context.swarm().services().stream()
        .filter(service -> service.stack().equals(context.config().project()))
        .forEach(service -> SwarmMasking.teach(secrets, service));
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
  public void apply(Plan plan, Engine engine, HostFiles hostFiles, SyncListener listener) {
    List<SwarmOperation> operations =
        plan.operations().stream().map(SwarmOperation.class::cast).toList();
    if (plan.options().goal().halts(parked())) {
      new SwarmHalt(stack.context(), engine, desk).run(operations, listener);
    } else {
      new SwarmSync(stack.context(), engine, desk, listener).run(operations);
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

  private boolean parked() {
    return stack.context().config().parked();
  }
}
