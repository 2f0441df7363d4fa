package dev.driftline.fleet.scan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.read.HostReader;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Image;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Faults;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Revision;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.history.History;
import dev.driftline.feature.history.RestorePoint;
import dev.driftline.feature.history.State;
import dev.driftline.mode.api.DeployedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The return of one stack to a state of its history, which stands in for the stack's files. */
public record Rollback(
    Entry entry, State state, RestorePoint point, SecretNames names, HostReader host) {
  private static final int FIELDS_NAMED = 4;

  /** Throws a {@link DriftlineException} if the entry lacks that state. */
  public static Rollback of(
      Goal.Rollback goal, Entry entry, History history, SecretNames names, HostReader host) {
    long id = entry.id();
    State state = goal.before() ? entry.before() : entry.after();
    RestorePoint point = state == null ? null : history.point(state).orElse(null);
    if (state == null || point == null) {
      throw new DriftlineException(
          "Entry "
              + id
              + (goal.before()
                  ? " has no record of anything that ran before it"
                  : " did not leave every service running as its files declared")
              + ", so there is no state to return to.");
    }
    point
        .whyUnrecorded()
        .ifPresent(why -> {
          throw new DriftlineException(
              "What ran before entry "
                  + id
                  + " could not be recorded, so choose another entry. "
                  + why);
        });
    return new Rollback(entry, state, point, names, host);
  }

  /** Throws a {@link DriftlineException} unless the stack can go back to that state. */
  public static Rollback to(
      Goal.Rollback goal,
      List<StackConfig> stacks,
      History history,
      SecretNames names,
      Function<String, HostReader> hosts) {
    long id = goal.entry();
    Entry entry = history.entry(id);
    if (stacks.size() != 1 || !stacks.getFirst().id().equals(entry.stack())) {
      throw new DriftlineException(
          "Entry "
              + id
              + " is about "
              + entry.stack()
              + ", and only that stack, while the workspace declares it, can return to it.");
    }
    Rollback rollback = of(goal, entry, history, names, hosts.apply(entry.stack().host()));
    if (!rollback.point.suits(stacks.getFirst())) {
      throw new DriftlineException(
          "The project name or the mode of "
              + entry.stack()
              + " has changed since entry "
              + id
              + ".");
    }
    if (stacks.getFirst().parked()) {
      throw new DriftlineException(
          entry.stack() + " is parked. Remove its state: stopped from the workspace first.");
    }
    return rollback;
  }

  /** The names under which the host may still have the entry's images. */
  private Set<String> imageNames() {
    return state.images().stream()
        .filter(image -> image.id() != null)
        .flatMap(image -> Stream.of(image.reference(), image.id(), image.exact()))
        .filter(name -> name != null && !name.contains(" "))
        .collect(Collectors.toSet());
  }

  /**
   * {@code read} is the stack as it is now, which matters only for its secrets. No command runs.
   */
  public StackRead applyTo(StackRead read) {
    if (read.present() == null && point.needsSecrets()) {
      throw new DriftlineException(
          "Entry %d needs secrets, which are resolved from the stack's files, and these do not load. %s"
              .formatted(
                  entry.id(), read.failure() == null ? "" : Faults.describe(read.failure())));
    }
    StackFiles now = read.files().latest();
    if (!now.isOpen()) {
      return read;
    }
    StackFiles then = now.rewound(state.commit(), point.mountedCommits(), point.secretFiles());
    return read.standingIn(then.restoring(point.mountedFiles()), restore(read.present()));
  }

  private Project restore(@Nullable Project present) {
    Project project = point.restore(present, names);
    Map<String, Image> held = host.images(imageNames());
    for (DeployedImage image : state.images()) {
      if (project.service(image.service()) instanceof ObjectNode service) {
        // A hook with no image of its own runs in the service's.
        service
            .path("pre_start")
            .forEach(hook -> {
              if (hook.path("image").equals(service.path("image"))) {
                ((ObjectNode) hook).remove("image");
              }
            });
        service.put("image", nameOf(image, held)).remove(List.of("build", "pull_policy"));
      }
    }
    return project;
  }

  /** {@code backup} is the one that holds the data of that state, if the host has it. */
  public Plan explain(Plan plan, @Nullable Backup backup) {
    List<String> cautions = new ArrayList<>();
    if (!plan.operations().isEmpty()) {
      if (plan.options().restored() == null) {
        cautions.add(
            "Data is not restored: volumes keep what was written since %s, which an older image may not understand."
                    .formatted(entry.localTime())
                + (backup == null
                    ? ""
                    : " Backup %s has the earlier data, and a rollback with data puts it back."
                        .formatted(backup.id())));
      }
      cautions.addAll(limits(plan));
    }
    if (!point.inexactFields().isEmpty()) {
      cautions.add(
          "The earlier values of these were not recorded, so they do not return: "
              + named(point.inexactFields()));
    }
    cautions.addAll(plan.cautions());
    return new Plan(
        plan.before(),
        plan.options(),
        plan.basis(),
        plan.operations(),
        Stream.concat(plan.leftAlone().stream(), stoppedStrays()).toList(),
        cautions);
  }

  private Stream<Finding> stoppedStrays() {
    return (point.strays().isEmpty()
            ? Stream.<Container>empty()
            : host.inventory().containers().stream())
        .filter(container -> point.strays().contains(container.id()) && !container.running())
        .map(stray ->
            Finding.warning(
                Kind.STOPPED,
                "The hand-started container that ran then stays stopped, as "
                    + stray.name()
                    + ". Rename and start it yourself."));
  }

  private static String named(List<String> fields) {
    return String.join(", ", fields.stream().limit(FIELDS_NAMED).toList())
        + (fields.size() > FIELDS_NAMED ? " and more." : ".");
  }

  private List<String> limits(Plan plan) {
    List<String> cautions = new ArrayList<>();
    List<String> fields = point.secretFields();
    if (point.needsSecrets() || !point.secretFiles().isEmpty()) {
      cautions.add(
          "Secrets have their present values, not the earlier ones"
              + (fields.isEmpty() ? "." : ": " + named(fields)));
    }
    Revision revision = plan.before().details().revision();
    if (point.namesFiles()
        && (revision == null || !revision.commit().id().equals(state.commit()))) {
      cautions.add(
          point.mountedFiles().isEmpty()
              ? "Mounted files, and configs that come from files, have their present content."
              : "Mounted files that the plan does not deliver have their present content.");
    }
    state.images().stream()
        .filter(image -> image.id() == null && image.digest() == null)
        .forEach(image ->
            cautions.add(
                "%s had no digest, so each node runs whatever it has as %s now."
                    .formatted(image.service(), image.reference())));
    cautions.add("The stack's files stay as they are, and the next sync returns to them.");
    return cautions;
  }

  /** The tag is kept while it names the same image, so that such a service needs no restart. */
  private String nameOf(DeployedImage image, Map<String, Image> held) {
    String id = image.id();
    if (id == null) {
      return image.exact();
    }
    return Stream.of(image.reference(), image.exact(), id)
        .filter(name -> Optional.ofNullable(held.get(name)).map(Image::id).equals(Optional.of(id)))
        .findFirst()
        .or(() -> Optional.ofNullable(image.digest()).map(image::pinned))
        .orElseThrow(() ->
            new DriftlineException(
                "The image that %s ran, %s, is gone from the host, and it came from no registry."
                    .formatted(image.service(), image.exact())));
  }
}
