package dev.driftline.desired.compose.load;

import dev.driftline.base.InputException;
import dev.driftline.desired.compose.tree.EnvFileParser;
import dev.driftline.desired.compose.tree.EnvFileParser.Assignment;
import dev.driftline.desired.compose.tree.Host;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Node.Scalar;
import dev.driftline.desired.compose.tree.Sources;
import dev.driftline.desired.compose.tree.Template;
import dev.driftline.desired.compose.tree.Trace;
import dev.driftline.desired.compose.tree.Use;
import dev.driftline.desired.compose.tree.Variable;
import dev.driftline.desired.compose.tree.Variables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Completes a service's environment, build arguments and labels from variables and files. */
record ServiceFiles(Variables variables, Host host, Sources sources) {
  void apply(Node service) {
    Node arguments = service.get("build").get("args");
    if (!arguments.isNull()) {
      Inheritance.fillBareNames(arguments, variables);
      arguments.entries().values().removeIf(Node::isNull);
    }
    Inheritance.fillBareNames(service.get("environment"), variables);
    List<Use> dropped = new ArrayList<>();
    addBeneath(service, "environment", envFiles(service, dropped));
    dropped.removeIf(use -> service.get("environment").has(use.variable()));
    if (!dropped.isEmpty()) {
      // They have no value in the model to travel with.
      Node files = service.get("env_file");
      service
          .entries()
          .put("env_file", new Node.Sequence(files.items(), files.trace().plus(dropped)));
    }
    addBeneath(service, "labels", labelFiles(service));
  }

  private Map<String, Assignment> envFiles(Node service, List<Use> dropped) {
    Template.Lookup outer =
        name -> {
          Variable variable = variables.find(name);
          Node own = service.get("environment").get(name);
          return variable != null || own.isNull()
              ? variable
              : new Variable(own.text(), own.trace().uses());
        };
    Map<String, Assignment> assigned = new LinkedHashMap<>();
    for (Node entry : service.get("env_file").items()) {
      Path file = host.localPath(entry.get("path"));
      if (!entry.get("required").value().asBoolean(true) && !sources.isEnvFile(file)) {
        continue;
      }
      EnvFileParser parser =
          sources.envFile(
              sources.existingEnvFile(file, "env file", entry.trace().origin()), outer, assigned);
      switch (entry.get("format").text()) {
        case "" -> parser.read();
        case "raw" -> parser.readRaw();
        default ->
            throw new InputException(
                entry.get("format").trace().origin(),
                "the format of an env file must be raw, or left out.");
      }
      dropped.addAll(parser.dropped());
    }
    sources.note(assigned);
    return assigned;
  }

  private Map<String, Assignment> labelFiles(Node service) {
    Map<String, Assignment> assigned = new LinkedHashMap<>();
    for (Node path : service.get("label_file").items()) {
      Path file =
          sources.existingEnvFile(host.localPath(path), "label file", path.trace().origin());
      sources.envFile(file, _ -> null, assigned).read();
    }
    return assigned;
  }

  /** What the service says itself wins. */
  private static void addBeneath(Node service, String key, Map<String, Assignment> assigned) {
    assigned.forEach((name, assignment) -> {
      Trace trace =
          Trace.of(assignment.origin(), service.trace().base(), assignment.variable().uses());
      service
          .open(key)
          .entries()
          .putIfAbsent(name, Scalar.of(assignment.variable().value(), trace));
    });
  }
}
