package dev.driftline.fleet;

import dev.driftline.apply.ComposeHalt;
import dev.driftline.apply.ComposeSync;
import dev.driftline.apply.SyncListener;
import dev.driftline.check.HeldFile;
import dev.driftline.check.Parking;
import dev.driftline.check.Replica;
import dev.driftline.check.ServiceAssessment;
import dev.driftline.check.StackAssessment;
import dev.driftline.check.StackContext;
import dev.driftline.engine.Engine;
import dev.driftline.engine.HostFiles;
import dev.driftline.live.Container;
import dev.driftline.live.FileKey;
import dev.driftline.model.Desk;
import dev.driftline.model.ImageReference;
import dev.driftline.plan.Basis;
import dev.driftline.plan.ComposeOperation;
import dev.driftline.plan.HaltOperation;
import dev.driftline.plan.HaltPlanner;
import dev.driftline.plan.Plan;
import dev.driftline.plan.PlanOptions;
import dev.driftline.plan.Planner;
import dev.driftline.report.StackReport;
import dev.driftline.secrets.Secrets;
import dev.driftline.translate.DesiredService;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A stack that runs as a Compose project. */
record ComposeJudgement(StackAssessment stack, Desk desk) implements Judgement {
  @Override
  public StackReport report() {
    return parked()
        ? new Parking(HaltPlanner.runningServices(stack)).of(stack.report())
        : stack.report();
  }

  @Override
  public void teach(Secrets secrets) {
    StackContext context = stack.context();
    secrets.learn(context.desired().project());
    context.projects().members(context.project()).forEach(secrets::learn);
    context.heldFiles().files().stream()
        .filter(HeldFile::secret)
        .forEach(file -> secrets.learnFile(file.bytes()));
    for (ServiceAssessment service : stack.services()) {
      for (Container container : stack.members().of(service.name())) {
        context
            .heldFiles()
            .secretPaths(service.service())
            .map(path -> new FileKey(container.id(), path))
            .forEach(key -> secrets.learn(key, context.host().file(key)));
      }
    }
  }

  @Override
  public Plan plan(PlanOptions options) {
    return options.goal().halts(parked())
        ? HaltPlanner.plan(stack, options)
        : Planner.plan(stack, options);
  }

  @Override
  public boolean supports(Plan plan) {
    return stack.trusted() && Basis.of(stack, plan.operations()).equals(plan.basis());
  }

  @Override
  public void apply(Plan plan, Engine engine, HostFiles hostFiles, SyncListener listener) {
    if (plan.options().goal().halts(parked())) {
      new ComposeHalt(stack, engine, hostFiles)
          .run(plan.operations().stream().map(HaltOperation.class::cast).toList(), listener);
      return;
    }
    new ComposeSync(stack, plan.options(), engine, hostFiles, desk, listener)
        .run(plan.operations().stream().map(ComposeOperation.class::cast).toList());
  }

  @Override
  public List<ImageUse> imageUses() {
    StackContext context = stack.context();
    List<ImageUse> uses = new ArrayList<>();
    for (ServiceAssessment assessed : stack.services()) {
      DesiredService service = assessed.service();
      Optional<ImageReference> tag =
          ImageReference.tryParse(service.image())
              .filter(reference -> reference.digest().isEmpty());
      if (tag.isPresent() && !service.definition().has("build")) {
        assessed.replicas().stream()
            .map(Replica::container)
            .filter(container -> ImageReference.same(container.image(), service.image()))
            .flatMap(container -> context.host().image(container.imageId()).stream())
            .findFirst()
            .ifPresent(image ->
                uses.add(new ImageUse(context.config().id(), service.name(), tag.get(), image)));
      }
    }
    return uses;
  }

  private boolean parked() {
    return stack.context().config().parked();
  }
}
