package dev.driftline.desired.compose.load;

import dev.driftline.base.Origin;
import dev.driftline.base.Secret;
import dev.driftline.desired.compose.model.Provenance;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.desired.compose.schema.Shape;
import dev.driftline.desired.compose.tree.Budget;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Sources;
import dev.driftline.desired.compose.tree.Trace;
import dev.driftline.desired.compose.tree.Use;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Answers from the final tree, which has the model's layout plus the values that it leaves out. */
final class TreeProvenance implements Provenance {
  private final Node project;
  private final List<VariableUse> uses = new ArrayList<>();

  private final List<VariableUse> privateValues = new ArrayList<>();

  TreeProvenance(Node project, Sources sources) {
    this.project = project;
    project
        .entries()
        .forEach((key, node) -> {
          // A top-level extension is a template; its uses count where an alias puts them.
          if (!Shape.isExtension(key)) {
            collect(node, new ArrayList<>(List.of(key)), sources);
          }
        });
    uses.stream()
        .filter(use -> sources.isAssigned(use.variable(), use.value().reveal()))
        .forEach(privateValues::add);
    privateValues.addAll(sources.assignments());
  }

  @Override
  public Optional<Origin> origin(List<String> path) {
    Trace trace = find(path).trace();
    return trace.written() ? Optional.of(trace.origin()) : Optional.empty();
  }

  @Override
  public Set<Path> files(List<String> path) {
    Set<Path> files = new HashSet<>();
    addFiles(find(path), files);
    return files;
  }

  @Override
  public List<VariableUse> variableUses() {
    return Collections.unmodifiableList(uses);
  }

  @Override
  public List<VariableUse> privateValues() {
    return Collections.unmodifiableList(privateValues);
  }

  @Override
  public Optional<Path> localPath(List<String> path) {
    return Optional.ofNullable(find(path).trace().localPath());
  }

  private Node find(List<String> path) {
    Node node = project;
    // The model capitalises the attributes of block devices.
    boolean capital = path.contains("blkio_config");
    for (String key : path) {
      node =
          node instanceof Node.Sequence
              ? item(node, key)
              : node.get(capital && !node.has(key) ? key.toLowerCase(Locale.ROOT) : key);
    }
    return node;
  }

  private static void addFiles(Node node, Set<Path> files) {
    if (node.trace().written()) {
      files.add(node.trace().origin().file());
    }
    if (!(node instanceof Node.Scalar)) {
      node.items().forEach(item -> addFiles(item, files));
      node.entries().forEach((_, entry) -> addFiles(entry, files));
    }
  }

  private static Node item(Node list, String key) {
    try {
      int index = Integer.parseInt(key);
      return index >= 0 && index < list.items().size()
          ? list.items().get(index)
          : Node.Scalar.ABSENT;
    } catch (NumberFormatException e) {
      return Node.Scalar.ABSENT;
    }
  }

  private void collect(Node node, List<String> path, Sources sources) {
    if (!node.trace().uses().isEmpty()) {
      add(node.trace(), List.copyOf(path), sources.budget());
    }
    if (node instanceof Node.Scalar
        && path.size() > 2
        && !node.isNull()
        && node.trace().written()
        && (sources.isInOverlay(node.trace().origin().file())
            || (path.get(2).equals("environment")
                && sources.isAssigned(path.getLast(), node.text())))) {
      privateValues.add(
          VariableUse.secret(
              List.copyOf(path), path.getLast(), new Secret(node.text()), node.trace().origin()));
    }
    for (int i = 0; i < node.items().size(); i++) {
      path.add(String.valueOf(i));
      collect(node.items().get(i), path, sources);
      path.removeLast();
    }
    for (Map.Entry<String, Node> entry : node.entries().entrySet()) {
      path.add(entry.getKey());
      collect(entry.getValue(), path, sources);
      path.removeLast();
    }
  }

  private void add(Trace trace, List<String> path, Budget budget) {
    Use first = trace.uses().getFirst();
    if (trace.uses().size() == 1 && first.behind().isEmpty()) {
      budget.spend(1, 0, trace.origin());
      uses.add(at(path, first));
      return;
    }
    Set<Use> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Set<VariableUse> found = new LinkedHashSet<>();
    Deque<Use> pending = new ArrayDeque<>(trace.uses());
    while (!pending.isEmpty()) {
      Use use = pending.removeFirst();
      if (seen.add(use)) {
        budget.spend(1L + use.behind().size(), 0, trace.origin());
        found.add(at(path, use));
        pending.addAll(use.behind());
      }
    }
    uses.addAll(found);
  }

  private static VariableUse at(List<String> path, Use use) {
    return new VariableUse(
        path, use.variable(), use.resolution(), new Secret(use.value()), use.origin());
  }
}
