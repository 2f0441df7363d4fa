package dev.driftline.mode.compose;

import dev.driftline.actual.backup.DataProbe;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.Parallel;
import dev.driftline.actual.read.HostReader;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.transport.DockerConfig;
import dev.driftline.base.Computer;
import dev.driftline.base.ImageReference;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.check.Parking;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.HostAccess;
import dev.driftline.mode.api.ImageUse;
import dev.driftline.mode.api.RunningStack;
import dev.driftline.mode.compose.apply.ComposeHalt;
import dev.driftline.mode.compose.apply.ComposeSync;
import dev.driftline.mode.compose.backup.OwnFiles;
import dev.driftline.mode.compose.check.ManagedFile;
import dev.driftline.mode.compose.check.Replica;
import dev.driftline.mode.compose.check.ServiceAssessment;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.check.StackContext;
import dev.driftline.mode.compose.plan.Basis;
import dev.driftline.mode.compose.plan.ClientProxies;
import dev.driftline.mode.compose.plan.HaltPlanner;
import dev.driftline.mode.compose.plan.Planner;
import dev.driftline.mode.compose.reverse.RunningContainers;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A stack that runs as a Compose project. A recorded host has no {@code engine}. */
public record ComposeResult(
    StackAssessment stack, @Nullable Engine engine, DataProbe probe, Computer computer)
    implements Assessment {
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
    context.managedFiles().files().stream()
        .filter(ManagedFile::secret)
        .forEach(file -> secrets.learnFile(file.bytes()));
    for (ServiceAssessment service : stack.services()) {
      for (Container container : stack.members().of(service.name())) {
        context
            .managedFiles()
            .secretPaths(service.service())
            .map(path -> new FileKey(container.id(), path))
            .forEach(key -> secrets.learn(key, context.host().file(key)));
      }
    }
  }

  @Override
  public Plan plan(PlanOptions options) {
    if (options.goal().halts(parked())) {
      return HaltPlanner.plan(stack, options, probe);
    }
    return new ClientProxies(
            engine == null
                ? Map.of()
                : new DockerConfig(computer).proxyVariables(engine.dockerEnvironment()))
        .namedIn(Planner.plan(stack, options, probe), stack.context().config().ignores());
  }

  @Override
  public boolean supports(Plan plan) {
    return stack.trusted() && Basis.of(stack, plan.operations()).equals(plan.basis());
  }

  @Override
  public void apply(Plan plan, HostAccess host, SyncListener listener) {
    if (plan.options().goal().halts(parked())) {
      new ComposeHalt(stack, plan, host, listener).run();
    } else {
      new ComposeSync(stack, plan, host, computer, listener).run();
    }
  }

  @Override
  public List<Finding> ownFiles(Set<String> services) {
    List<Container> containers =
        stack.members().declared().stream()
            .filter(container -> services.isEmpty() || services.contains(container.service()))
            .toList();
    return Parallel.map(containers, container -> OwnFiles.of(container, stack.context(), probe))
        .stream()
        .filter(own -> !own.isEmpty())
        .map(OwnFiles::note)
        .toList();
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
            .flatMap(container -> context.host().imageOf(container).stream())
            .findFirst()
            .ifPresent(image ->
                uses.add(new ImageUse(context.config().id(), service.name(), tag.get(), image)));
      }
    }
    return uses;
  }

  @Override
  public Optional<RunningStack> running(Project project, HostReader reader) {
    return Optional.of(new RunningContainers(stack, project, reader));
  }

  private boolean parked() {
    return stack.context().config().parked();
  }
}
