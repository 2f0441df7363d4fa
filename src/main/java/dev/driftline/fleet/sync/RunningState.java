package dev.driftline.fleet.sync;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.secrets.LiveSecrets;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.feature.history.History;
import dev.driftline.feature.history.Recalled;
import dev.driftline.feature.history.RestorePoint;
import dev.driftline.feature.history.State;
import dev.driftline.fleet.scan.HostAssessor;
import dev.driftline.fleet.scan.HostScan.Verdict;
import dev.driftline.fleet.scan.Rollback;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.DeployedImage;
import dev.driftline.mode.api.RunningStack;
import dev.driftline.mode.compose.reverse.LiveResources;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a stack runs just before a change, whoever deployed it. It starts from the
 * history's latest state or from the change's goal, whichever is nearer, and corrects that by what
 * the host shows.
 */
final class RunningState {
  /** Entries with no state are rare, and an older state is unlikely to be near. */
  private static final int ENTRIES_SEARCHED = 5;

  /** {@code point} is what {@code state} stands for. */
  record Found(State state, RestorePoint point) {
    Found withStrays(List<String> ids) {
      RestorePoint more = point.withStrays(ids);
      return ids.isEmpty() ? this : new Found(State.of(more, state.images(), state.commit()), more);
    }
  }

  /** A project beside the host. {@code recorded} is null for that of the files. */
  private record Candidate(
      StackRead read, Assessment assessment, RunningStack running, @Nullable Rollback recorded) {
    Project project() {
      return read.project();
    }
  }

  private final Verdict now;
  private final HostAssessor assessor;
  private final StackConfig config;
  private final SecretNames names;

  RunningState(Verdict now, SecretNames names) {
    this.now = now;
    this.assessor = Objects.requireNonNull(now.source().assessor());
    this.config = now.source().files().config();
    this.names = names;
  }

  /** Empty if nothing runs. Orphans count only if the change may remove them. */
  Optional<Found> find(History history, boolean removesOrphans, boolean stopsStrays) {
    if (now.mode().spansHosts()) {
      return Optional.empty();
    }
    Candidate goal = candidate(now.source().read(), now.assessment(), assessor.rollback());
    return find(goal, history, removesOrphans)
        .map(found -> found.withStrays(stopsStrays ? goal.running().strays() : List.of()));
  }

  private Optional<Found> find(Candidate goal, History history, boolean removesOrphans) {
    Set<String> wanted = new HashSet<>(goal.running().services());
    Set<String> spared = removesOrphans ? Set.of() : goal.running().orphans();
    if (removesOrphans) {
      wanted.addAll(goal.running().orphans());
    }
    if (wanted.isEmpty()) {
      return Optional.empty();
    }
    Candidate base =
        latest(history)
            .filter(latest -> distance(latest, wanted) <= distance(goal, wanted))
            .orElse(goal);
    List<DeployedImage> images =
        now.images(base.assessment().report(), assessor.scanned().running());
    if (distance(base, wanted) > 0) {
      return Optional.of(corrected(base, wanted, spared));
    }
    Rollback recorded = base.recorded();
    if (recorded != null
        && recorded.state().images().stream()
            .allMatch(image -> images.stream().noneMatch(image::isSupersededBy))) {
      return Optional.of(new Found(recorded.state(), recorded.point()));
    }
    RestorePoint point =
        recorded == null ? RestorePoint.of(base.project(), config.mode(), names) : recorded.point();
    return Optional.of(new Found(State.of(point, images, commit(base)), point));
  }

  private static long distance(Candidate candidate, Set<String> wanted) {
    Set<String> has = candidate.running().services();
    return candidate.running().differences().size()
        + wanted.stream().filter(service -> !has.contains(service)).count();
  }

  private Optional<Candidate> latest(History history) {
    return history
        .list(Set.of(config.id().name()), Set.of(config.id().host()), ENTRIES_SEARCHED)
        .stream()
        .filter(entry -> entry.restorable() || entry.before() != null)
        .findFirst()
        .flatMap(entry -> {
          try {
            Rollback recorded =
                Rollback.of(
                    new Goal.Rollback(entry.id(), !entry.restorable()),
                    entry,
                    history,
                    names,
                    assessor.reader());
            if (!recorded.point().suits(config)) {
              return Optional.empty();
            }
            StackRead read = recorded.applyTo(now.source().read());
            return Optional.of(candidate(read, assessor.assess(read), recorded));
          } catch (DriftlineException e) {
            return Optional.empty(); // an image or a secret of it is gone, so the goal must do
          }
        });
  }

  /** It is judged again, which shows the subnets that were asked for, and what no model can say. */
  private Found corrected(Candidate base, Set<String> wanted, Set<String> spared) {
    Project present = Objects.requireNonNullElse(now.source().read().present(), base.project());
    // Not the verdict's own, which take all of a changed value for a secret that was rotated.
    Secrets secrets = Verdict.taught(now.assessment(), now.source(), names);
    base.assessment().teach(secrets);
    secrets.learn(present);
    RestorePoint recorded =
        base.recorded() == null ? new RestorePoint(Json.object()) : base.recorded().point();
    Map<Path, String> commits = new HashMap<>(recorded.mountedCommits());
    Map<Path, String> mounted = new HashMap<>(recorded.mountedFiles());
    base.read()
        .files()
        .latest()
        .git()
        .map(base.running()::mountedCommits)
        .ifPresent(found -> {
          commits.putAll(found);
          mounted.keySet().removeAll(found.keySet());
        });
    // Text outlasts a force-push, so it is kept where it may be.
    mounted.putAll(base.running().mountedFiles(secrets));
    commits.keySet().removeAll(mounted.keySet());
    StackFiles files =
        base.read()
            .files()
            .rewound(commit(base), commits, recorded.secretFiles())
            .restoring(mounted);
    Function<List<String>, Candidate> attempt =
        known -> {
          ObjectNode model = base.running().model(wanted, known, secrets);
          StackRead read =
              base.read()
                  .standingIn(
                      files,
                      project(
                          base.project(),
                          model,
                          spared,
                          LiveSecrets.in(model, base.project(), present, secrets, names)));
          return candidate(read, assessor.assess(read), null);
        };
    Candidate proof = attempt.apply(List.of());
    if (!LiveResources.withSubnets(proof.running().differences().stream()).isEmpty()) {
      proof = attempt.apply(proof.running().differences());
    }
    RestorePoint point =
        RestorePoint.ofLive(proof.project(), config.mode(), names, present)
            .withMountedCommits(commits)
            .with(mounted, proof.running().differences().stream().map(secrets::text).toList());
    return new Found(
        State.of(
            point,
            now.images(proof.assessment().report(), assessor.scanned().running()),
            commit(base)),
        point);
  }

  /** The orphans that the change spares count as inactive, so that its rollback spares them too. */
  private static Project project(
      Project base, ObjectNode model, Set<String> spared, List<VariableUse> secrets) {
    Set<String> inactive =
        Stream.concat(base.inactiveServices().stream(), spared.stream())
            .filter(service -> !model.path("services").has(service))
            .collect(Collectors.toSet());
    return new Project(
        base.name(),
        base.directory(),
        base.files(),
        base.envFiles(),
        model,
        inactive,
        base.inactiveResources(),
        base.variables(),
        Recalled.byHostPath(base, model),
        List.of(),
        base.providers(),
        secrets);
  }

  private Candidate candidate(StackRead read, Assessment assessment, @Nullable Rollback recorded) {
    return new Candidate(
        read,
        assessment,
        assessment.running(read.project(), assessor.reader()).orElseThrow(),
        recorded);
  }

  private static @Nullable String commit(Candidate candidate) {
    return candidate.read().files().git().map(checkout -> checkout.commit().id()).orElse(null);
  }
}
