package dev.driftline.desired.compose.load;

import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Node.Mapping;
import dev.driftline.desired.compose.tree.Node.Scalar;
import dev.driftline.desired.compose.tree.Trace;
import dev.driftline.desired.compose.tree.Use;
import dev.driftline.desired.compose.tree.Variable;
import dev.driftline.desired.compose.tree.Variables;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Fills in what a value takes from its own project, before that project joins another. */
final class Inheritance {
  private Inheritance() {}

  /**
   * Settles build contexts, bare names in a listed {@code environment}, and what secrets and
   * configs read.
   */
  static Node settle(Node project, Path directory, Variables variables) {
    Mapping settled = Mapping.copyOf(project);
    change(settled, "services", service -> service(service, directory, variables));
    change(settled, "secrets", secret -> fromEnvironment(secret, variables));
    change(settled, "configs", config -> fromEnvironment(config, variables));
    return settled;
  }

  /** Gives each name without a value that of the variable, where one is set. */
  static void fillBareNames(Node names, Variables variables) {
    for (Map.Entry<String, Node> entry : names.entries().entrySet()) {
      Variable variable = entry.getValue().isNull() ? variables.find(entry.getKey()) : null;
      if (variable != null) {
        Trace trace = entry.getValue().trace();
        entry.setValue(
            Scalar.of(
                variable.value(),
                trace.plus(List.of(variable.usedAs(entry.getKey(), trace.origin())))));
      }
    }
  }

  private static void change(Mapping project, String section, UnaryOperator<Node> change) {
    if (project.get(section) instanceof Mapping members) {
      Mapping changed = Mapping.copyOf(members);
      changed.entries().replaceAll((_, member) -> member.isNull() ? member : change.apply(member));
      project.with(section, changed);
    }
  }

  private static Node service(Node written, Path directory, Variables variables) {
    Mapping service = Mapping.copyOf(written);
    if (service.get("build") instanceof Mapping build && !build.has("context")) {
      Trace trace = Trace.of(build.trace().origin(), directory, List.of()).implied();
      service.with("build", Mapping.copyOf(build).with("context", Scalar.of(".", trace)));
    }
    if (service.get("environment") instanceof Mapping environment && environment.listed()) {
      service.with("environment", Mapping.copyOf(environment));
      fillBareNames(service.get("environment"), variables);
    }
    return service;
  }

  private static Node fromEnvironment(Node resource, Variables variables) {
    Node name = resource.get("environment");
    Variable variable = name.isNull() ? null : variables.find(name.text());
    if (variable == null) {
      return resource;
    }
    Use use = variable.usedAs(name.text(), name.trace().origin());
    return Mapping.copyOf(resource)
        .with("environment", new Scalar(name.value(), name.trace().plus(List.of(use))));
  }
}
