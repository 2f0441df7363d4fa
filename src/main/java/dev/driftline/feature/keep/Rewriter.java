package dev.driftline.feature.keep;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.edit.YamlEdit;
import dev.driftline.drift.edit.FileEdit;
import dev.driftline.mode.compose.reverse.MountTargets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the smallest edit of one file that would give a field its live value. It proves nothing.
 */
public final class Rewriter {
  /** Under this lie a service's own keys, which may go when they are left empty. */
  private static final int OWNER_DEPTH = 2;

  private final VariableEdit variables;
  private final Wanted wanted;
  private final Origin place;
  private final Path file;
  private final byte[] bytes;
  private final JsonNode tree;

  private Rewriter(VariableEdit variables, Wanted wanted, Origin place) {
    this.variables = variables;
    this.wanted = wanted;
    this.place = place;
    this.file = place.file();
    this.bytes = variables.files().read(file);
    this.tree = YamlEdit.meaning(bytes, place);
  }

  /** Throws with the reason, and with what to do instead, where no edit is safe. */
  public static FileEdit edit(Wanted wanted, @Nullable Origin origin, VariableEdit variables) {
    List<String> owner = wanted.path().subList(0, OWNER_DEPTH);
    Project project = variables.project();
    Origin home =
        project
            .provenance()
            .origin(owner)
            .orElseGet(() ->
                new Origin(project.files().stream().findFirst().orElse(project.directory()), 0));
    Origin place = origin == null ? home : origin;
    Path file = place.file();
    if (!variables.files().isFile(file)) {
      throw new DriftlineException("The value comes from a generator. Change what that reads.");
    }
    FileEdit edit;
    if (isEnvFile(project.service(owner.getLast()), file)) {
      edit =
          variables.inFile(
              file,
              wanted.path().getLast(),
              wanted.value().isMissingNode() ? null : wanted.value().asText());
    } else {
      // What a service inherits through extends is overridden in the service itself.
      edit = new Rewriter(variables, wanted, project.files().contains(file) ? place : home).edit();
    }
    if (edit.changesNothing()) {
      throw new DriftlineException(
          "No edit of "
              + file.getFileName()
              + " would give it the live value. Sync it, or ignore or hold the field.");
    }
    return edit;
  }

  private static boolean isEnvFile(JsonNode service, Path file) {
    String name = String.valueOf(file.getFileName());
    return !name.matches("(?i).*\\.(ya?ml|json)") && service.isObject();
  }

  private FileEdit edit() {
    List<String> path = wanted.path();
    List<String> parent = path.subList(0, path.size() - 1);
    JsonNode holder = YamlEdit.at(tree, parent);
    if (path.size() > OWNER_DEPTH + 1) {
      String section = path.get(OWNER_DEPTH);
      if (section.equals("networks")
          && !YamlEdit.at(tree, path.subList(0, OWNER_DEPTH + 1)).isObject()) {
        return networksAsList(path.subList(0, OWNER_DEPTH + 1));
      }
      if (section.matches("volumes|tmpfs")) {
        return item(
            parent, holder, item -> MountTargets.of(item).equals(path.getLast()), wanted.value());
      }
      if (holder.isArray()) {
        String name = path.getLast();
        JsonNode assignment =
            wanted.value().isMissingNode()
                ? wanted.value()
                : new TextNode(name + "=" + wanted.value().asText());
        return item(
            parent, holder, item -> item.asText().split("=", 2)[0].equals(name), assignment);
      }
    }
    JsonNode written = YamlEdit.at(tree, path);
    if (written.isArray() && wanted.value().isArray()) {
      return items(path, written);
    }
    return value(
        written.isNull() ? new TextNode("") : written, wanted.value(), value -> write(path, value));
  }

  /** Networks that are listed by name, or not at all, have nowhere to put a setting. */
  private FileEdit networksAsList(List<String> path) {
    JsonNode written = YamlEdit.at(tree, path);
    ArrayNode names = written.isArray() ? written.deepCopy() : Json.array().add("default");
    String network = wanted.path().get(path.size());
    if (wanted.path().size() == path.size() + 1 && wanted.value().isEmpty()) {
      return item(
          path,
          names,
          item -> item.asText().equals(network),
          wanted.value().isMissingNode() ? wanted.value() : new TextNode(network));
    }
    ObjectNode networks = Json.object();
    names.forEach(name -> networks.putObject(name.asText()));
    JsonNode value = literal(wanted.value());
    networks.set(
        network,
        wanted.path().getLast().equals(network)
            ? value
            : Json.object().set(wanted.path().getLast(), value));
    return write(path, networks);
  }

  private FileEdit item(
      List<String> path, JsonNode written, Predicate<JsonNode> isIt, JsonNode live) {
    ArrayNode list = written.isArray() ? written.deepCopy() : Json.array();
    if (written.isTextual()) {
      list.add(written);
    }
    int index =
        IntStream.range(0, list.size())
            .filter(i -> isIt.test(list.path(i)))
            .max()
            .orElse(list.size());
    return value(
        list.path(index),
        live,
        value -> {
          list.remove(index);
          return write(path, value.isMissingNode() ? list : list.insert(index, value));
        });
  }

  /**
   * Items that are still live keep their spelling. Order counts only in a command and among
   * resolvers.
   */
  private FileEdit items(List<String> path, JsonNode written) {
    List<JsonNode> live = new ArrayList<>(wanted.value().valueStream().toList());
    List<JsonNode> old = written.valueStream().toList();
    if (!path.getLast().matches("command|entrypoint|test|dns|dns_search")) {
      List<String> order = old.stream().map(this::expanded).toList();
      List<JsonNode> fresh =
          new ArrayList<>(live.stream().filter(item -> !order.contains(item.asText())).toList());
      List<JsonNode> arranged = new ArrayList<>();
      for (String text : order) {
        live.stream()
            .filter(item -> item.asText().equals(text))
            .findFirst()
            .or(() -> fresh.isEmpty() ? Optional.empty() : Optional.of(fresh.removeFirst()))
            .ifPresent(arranged::add);
      }
      live = Stream.concat(arranged.stream(), fresh.stream()).toList();
    }
    ArrayNode list = Json.array();
    live.forEach(item ->
        list.add(
            old.stream()
                .filter(each -> item.isValueNode() && expanded(each).equals(item.asText()))
                .findFirst()
                .orElseGet(() -> literal(item))));
    for (int i = 0; i < old.size(); i++) {
      int index = i;
      if (list.valueStream().noneMatch(old.get(i)::equals) && !variablesIn(old.get(i)).isEmpty()) {
        return value(
            old.get(i),
            old.size() == live.size() ? live.get(i) : MissingNode.getInstance(),
            value -> write(path, value.isMissingNode() ? list : replaced(list, index, value)));
      }
    }
    return write(path, list);
  }

  private static ArrayNode replaced(ArrayNode list, int index, JsonNode value) {
    list.set(index, value);
    return list;
  }

  /**
   * A variable is never replaced by a literal: it is the variable, or its default, that changes.
   */
  private FileEdit value(JsonNode written, JsonNode live, Function<JsonNode, FileEdit> put) {
    String name = wanted.path().getLast();
    boolean passedThrough =
        wanted.path().contains("environment")
            && live.isTextual()
            && variables.project().variables().containsKey(name)
            && (written.asText().equals(name) || YamlEdit.at(tree, wanted.path()).isNull());
    List<String> used = passedThrough ? List.of(name) : variablesIn(written);
    if (used.isEmpty() || live.isMissingNode()) {
      return put.apply(literal(live));
    }
    Interpolated text =
        new Interpolated(
            passedThrough
                ? (written.asText().isEmpty() ? "" : name + "=") + "${" + name + "}"
                : written.asText());
    return text.solve(live.asText())
        .filter(_ -> live.isValueNode())
        .flatMap(value ->
            variables
                .set(used.getFirst(), value)
                .or(() -> text.withDefault(value).map(TextNode::new).map(put)))
        .orElseThrow(() ->
            new DriftlineException(
                "The file builds it from "
                    + String.join(" and ", used)
                    + ", and no change of one variable in an env file gives the live value. Edit "
                    + file.getFileName()
                    + " by hand."));
  }

  private FileEdit write(List<String> path, JsonNode value) {
    if (!YamlEdit.at(tree, path.subList(0, OWNER_DEPTH)).isContainerNode()
        && path.getFirst().equals("services")) {
      throw new DriftlineException(
          file.getFileName()
              + " does not spell out this service. Edit the file that does by hand.");
    }
    if (YamlEdit.isBorrowed(bytes, place, path)) {
      throw new DriftlineException(
          "In "
              + file.getFileName()
              + " it comes through a YAML anchor, which other places share."
              + " Change the anchor by hand if all of them should follow, or write the value out in this service.");
    }
    boolean gone =
        value.isMissingNode() || (value.isArray() && value.isEmpty() && !wanted.value().isArray());
    return new FileEdit(
        file,
        bytes,
        gone
            ? YamlEdit.prune(bytes, place, path, OWNER_DEPTH)
            : YamlEdit.apply(bytes, place, path, value));
  }

  private String expanded(JsonNode item) {
    return new Interpolated(item.asText()).expand(variables.project().variables());
  }

  private static List<String> variablesIn(JsonNode written) {
    return written.isContainerNode()
        ? written.valueStream().flatMap(part -> variablesIn(part).stream()).toList()
        : new Interpolated(written.asText()).variables();
  }

  private static JsonNode literal(JsonNode live) {
    if (live.isObject()) {
      ObjectNode copy = Json.object();
      live.forEachEntry((key, value) -> copy.set(key, literal(value)));
      return copy;
    }
    if (live.isArray()) {
      return Json.array().addAll(live.valueStream().map(Rewriter::literal).toList());
    }
    return live.isTextual() ? new TextNode(live.asText().replace("$", "$$")) : live;
  }
}
