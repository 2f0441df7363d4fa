package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.drift.check.WorkingDirs;
import dev.driftline.mode.compose.translate.Siblings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The containers of one stack's project, by the part that each plays. */
public final class Members implements Siblings {
  private final Map<String, List<Container>> declared = new HashMap<>();
  private final List<Container> orphans = new ArrayList<>();
  private final List<Container> fromElsewhere = new ArrayList<>();
  private final List<Interrupted> interrupted;
  private final List<Container> helpers;

  Members(StackContext context) {
    List<Container> all = new ArrayList<>(context.projects().members(context.project()));
    interrupted = Interrupted.among(all, context);
    for (Interrupted pair : interrupted) {
      if (!pair.finishable()) {
        all.replaceAll(each -> each.id().equals(pair.old().id()) ? pair.restored() : each);
      }
      all.removeIf(container -> container.id().equals(pair.loser().id()));
    }
    helpers = context.projects().helpers(context.project());
    all.sort(Comparator.comparingInt(Container::number).thenComparing(Container::name));

    List<Container> undeclared = new ArrayList<>();
    for (Container container : all) {
      String service = container.service();
      if (context.desired().service(service).isPresent()) {
        declared.computeIfAbsent(service, name -> new ArrayList<>()).add(container);
      } else if (!context.desired().project().inactiveServices().contains(service)) {
        undeclared.add(container);
      }
    }
    Set<String> ownFolders = new HashSet<>(WorkingDirs.count(declared()).keySet());
    ownFolders.addAll(List.of(context.workingDir(), ""));
    for (Container container : undeclared) {
      (ownFolders.contains(container.label(ComposeLabels.WORKING_DIR)) ? orphans : fromElsewhere)
          .add(container);
    }
  }

  @Override
  public List<Container> of(String service) {
    return declared.getOrDefault(service, List.of());
  }

  /** Those of the services that the files declare. */
  public List<Container> declared() {
    return declared.values().stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparing(Container::name))
        .toList();
  }

  public List<Container> orphans() {
    return orphans;
  }

  /** Undeclared, and deployed from another folder under the same name: not ours to prune. */
  List<Container> fromElsewhere() {
    return fromElsewhere;
  }

  public List<Interrupted> interrupted() {
    return interrupted;
  }

  /** The helpers of a sync that is under way or was interrupted, reminders included. */
  public List<Container> helpers() {
    return helpers;
  }

  /** Whether it runs, and a sync has left a reminder to restart it. */
  public boolean isRestartDue(Container container) {
    return container.running()
        && helpers.stream()
            .anyMatch(helper -> helper.label(DriftlineLabels.RESTART_DUE).equals(container.id()));
  }

  /** The helpers that serve nothing any more. */
  public List<Container> strays() {
    List<String> due = declared().stream().filter(this::isRestartDue).map(Container::id).toList();
    return helpers.stream()
        .filter(helper -> !due.contains(helper.label(DriftlineLabels.RESTART_DUE)))
        .toList();
  }

  /** Whether a sync of this stack may change the container. */
  public boolean owns(Container container) {
    return isOrphan(container) || isLeftover(container) || has(of(container.service()), container);
  }

  public boolean isOrphan(Container container) {
    return has(orphans, container);
  }

  boolean isLeftover(Container container) {
    return has(helpers, container)
        || interrupted.stream().anyMatch(pair -> pair.loser().id().equals(container.id()));
  }

  private static boolean has(List<Container> containers, Container wanted) {
    return containers.stream().anyMatch(container -> container.id().equals(wanted.id()));
  }
}
