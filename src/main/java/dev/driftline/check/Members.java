package dev.driftline.check;

import dev.driftline.live.ComposeLabels;
import dev.driftline.live.Container;
import dev.driftline.live.DriftlineLabels;
import dev.driftline.translate.Siblings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The containers of one stack's project, by the part that each plays. */
public final class Members implements Siblings {
  private final Map<String, List<Container>> declared = new HashMap<>();
  private final List<Container> orphans = new ArrayList<>();
  private final List<Container> fromElsewhere = new ArrayList<>();
  private final List<Interrupted> interrupted = new ArrayList<>();

  Members(StackContext context) {
    List<Container> all = new ArrayList<>(context.projects().members(context.project()));
    Map<String, Container> byId =
        all.stream().collect(Collectors.toMap(Container::id, each -> each));
    for (Container container : all) {
      Container old = byId.get(container.label(DriftlineLabels.REPLACES));
      if (old != null) {
        interrupted.add(new Interrupted(old, container));
      }
    }
    interrupted.forEach(
        pair -> all.removeIf(container -> container.id().equals(pair.loser().id())));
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

  /** Whether a sync of this stack may change the container. */
  public boolean owns(Container container) {
    return isOrphan(container) || isLeftover(container) || has(of(container.service()), container);
  }

  public boolean isOrphan(Container container) {
    return has(orphans, container);
  }

  boolean isLeftover(Container container) {
    return interrupted.stream().anyMatch(pair -> pair.loser().id().equals(container.id()));
  }

  private static boolean has(List<Container> containers, Container wanted) {
    return containers.stream().anyMatch(container -> container.id().equals(wanted.id()));
  }
}
