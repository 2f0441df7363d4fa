package dev.driftline.desired.compose.load;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.base.yaml.YamlNode;
import dev.driftline.base.yaml.YamlTimestamps;
import dev.driftline.desired.compose.tree.Budget;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Node.Mapping;
import dev.driftline.desired.compose.tree.Node.Scalar;
import dev.driftline.desired.compose.tree.Node.Sequence;
import dev.driftline.desired.compose.tree.Place;
import dev.driftline.desired.compose.tree.Sources;
import dev.driftline.desired.compose.tree.Template;
import dev.driftline.desired.compose.tree.Trace;
import dev.driftline.desired.compose.tree.Variable;
import dev.driftline.desired.compose.tree.Variables;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One YAML document with its variables filled in: the first stage. */
record Document(Node top, Resets resets) {
  /** {@code base} is where the file's relative paths start. */
  static List<Document> read(Path file, Path base, Variables variables, Sources sources) {
    List<Document> documents = new ArrayList<>();
    for (YamlNode yaml : sources.documents(file)) {
      if (!(yaml instanceof YamlNode.Mapping)) {
        throw new InputException(
            yaml.origin(), "the top level must be a mapping, with keys such as services.");
      }
      Interpolation interpolation = new Interpolation(base, variables, sources.budget());
      documents.add(new Document(interpolation.node(yaml, yaml.origin()), interpolation.resets));
    }
    return documents;
  }

  private static final class Interpolation {
    private final Path base;
    private final Variables variables;
    private final Budget budget;
    private final Resets resets = new Resets();
    private final List<String> path = new ArrayList<>();

    Interpolation(Path base, Variables variables, Budget budget) {
      this.base = base;
      this.variables = variables;
      this.budget = budget;
    }

    Node node(YamlNode yaml, Origin origin) {
      budget.spend(1, path.isEmpty() ? 0 : path.getLast().length(), origin);
      Trace trace = Trace.of(origin, base, List.of());
      return switch (yaml) {
        case YamlNode.Scalar scalar -> scalar(scalar, trace);
        case YamlNode.Sequence sequence -> {
          List<Node> items = new ArrayList<>();
          for (YamlNode item : sequence.items()) {
            child("", item, item.origin()).ifPresent(items::add);
          }
          yield new Sequence(items, trace);
        }
        case YamlNode.Mapping mapping -> {
          Mapping entries = Mapping.empty(trace);
          for (YamlNode.Entry entry : mapping.entries().values()) {
            child(entry.key(), entry.value(), entry.origin())
                .ifPresent(value -> entries.with(entry.key(), value));
          }
          yield entries;
        }
      };
    }

    private Optional<Node> child(String key, YamlNode yaml, Origin origin) {
      path.add(key);
      boolean reset = yaml.tag().equals("!reset");
      if (reset || yaml.tag().equals("!override")) {
        resets.mark(path, origin);
      }
      Optional<Node> node = reset ? Optional.empty() : Optional.of(node(yaml, origin));
      path.removeLast();
      return node;
    }

    private Node scalar(YamlNode.Scalar scalar, Trace trace) {
      budget.spend(0, scalar.text().length(), trace.origin());
      Optional<OffsetDateTime> time =
          scalar.plain() ? YamlTimestamps.parse(scalar.text()) : Optional.empty();
      if (time.isPresent()) {
        return new Scalar(JsonNodeFactory.instance.pojoNode(time.get()), trace);
      }
      if (scalar.text().indexOf('$') < 0) {
        return new Scalar(scalar.value(), trace);
      }
      Place place = Place.of(path);
      Variable expanded =
          Template.expand(
              scalar.text(), name -> variables.find(place, name), scalar.origin(), budget);
      return Scalar.of(expanded.value(), trace.plus(expanded.uses()));
    }
  }
}
