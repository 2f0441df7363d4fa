package dev.driftline.app.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.HostAddress;
import dev.driftline.base.Json;
import dev.driftline.base.Slashes;
import dev.driftline.base.StackId;
import dev.driftline.base.yaml.YamlNode;
import dev.driftline.base.yaml.YamlReader;
import dev.driftline.desired.edit.WorkspaceEditor;
import dev.driftline.desired.edit.WorkspaceEdits;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.StateFolder;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.desired.workspace.Workspaces;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Adds, changes and removes a workspace's hosts, sources and stacks. No host is ever changed. */
public record WorkspaceSetup(Path file, Computer computer) {
  private static final List<String> ADDRESS_KEYS = List.of("url", "tls", "context");

  /** For an operator who has no workspace yet: one in the state folder. */
  public static WorkspaceSetup fresh(Computer computer) {
    StateFolder state = StateFolder.of(computer);
    if (state.read(Workspaces.FILE_NAME).isEmpty()) {
      state.write(Workspaces.FILE_NAME, "version: 1\n".getBytes(UTF_8));
    }
    return new WorkspaceSetup(state.path().resolve(Workspaces.FILE_NAME), computer);
  }

  public Map<String, SourcePlace> sources() {
    Map<String, SourcePlace> sources = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> source : read().path("sources").properties()) {
      JsonNode keys = source.getValue();
      sources.put(
          source.getKey(),
          keys.has("git")
              ? new SourcePlace.Repository(keys.path("git").asText(), keys.path("ref").asText())
              : new SourcePlace.Folder(keys.path("path").asText()));
    }
    return sources;
  }

  /** A source's relative path starts at the workspace's folder. */
  public SourcePlace.Opened open(String name, SourcePlace place) {
    return place.open(
        name,
        new Computer(
            computer.environment(), computer.home(), Objects.requireNonNull(file.getParent())));
  }

  public boolean discovers(String host) {
    return read().path("hosts").path(host).path("discover").asBoolean();
  }

  /** Whether each Compose project on the host is to be a stack. */
  public void setDiscover(String host, boolean wanted) {
    if (discovers(host) == wanted) {
      return;
    }
    JsonNode workspace = read();
    JsonNode keys = workspace.path("hosts").path(host);
    change(edits -> {
      if (!wanted) {
        removeDiscovered(host, workspace, edits);
        edits.remove("hosts", host, "discover");
      } else if (keys.isObject()) {
        edits.set(BooleanNode.TRUE, "hosts", host, "discover");
      } else {
        edits.set(Json.object().put("url", keys.asText()).put("discover", true), "hosts", host);
      }
    });
  }

  /** What the workspace says about the stacks that a host revealed goes with them. */
  private void removeDiscovered(String host, JsonNode workspace, WorkspaceEdits edits) {
    Workspace now = Workspaces.parse(new FolderFiles().read(file), file, computer);
    for (Map.Entry<String, JsonNode> stack :
        now.discovers(host)
            ? workspace.path("stacks").properties()
            : Set.<Map.Entry<String, JsonNode>>of()) {
      List<String> declaredOn =
          now.stacks().stream()
              .map(StackConfig::id)
              .filter(id -> id.name().equals(stack.getKey()))
              .map(StackId::host)
              .toList();
      if (declaredOn.isEmpty()
          && (now.discovery().hosts().size() == 1
              || Json.strings(stack.getValue().path("hosts")).contains(host))) {
        edits.remove("stacks", stack.getKey());
      } else if (!declaredOn.contains(host)) {
        edits.remove("stacks", stack.getKey(), "overrides", host);
      }
    }
  }

  /** A stack whose files lie on its one host, in the proposal's path. */
  public void addHostStack(Proposal stack) {
    ObjectNode keys = Json.object().put("host_path", stack.path());
    keys.set("hosts", Json.array(stack.hosts()));
    if (!stack.files().isEmpty()) {
      keys.set("files", Json.array(stack.files()));
    }
    WorkspaceEditor.addStack(file, stack.name(), keys, computer);
  }

  /** A host's other keys stay. */
  public void putHost(String name, HostAddress address) {
    JsonNode earlier = read().path("hosts").path(name);
    String earlierTls = earlier.path("tls").asText();
    ObjectNode keys =
        earlier instanceof ObjectNode others ? others.remove(ADDRESS_KEYS) : Json.object();
    switch (address) {
      case HostAddress.Url url -> {
        keys.put("url", url.url());
        Optional.ofNullable(url.tls())
            .ifPresent(folder -> keys.put("tls", portable(folder, earlierTls)));
      }
      case HostAddress.Context context -> keys.put("context", context.name());
      case HostAddress.DockerDefault _ -> keys.put("context", "default");
    }
    JsonNode written = keys.size() == 1 && keys.has("url") ? keys.path("url") : keys;
    change(edits -> edits.set(written, "hosts", name));
  }

  /**
   * A team shares the file, so a path that works at every computer must not become this computer's.
   */
  private String portable(Path folder, String earlier) {
    Path beside = Objects.requireNonNull(file.getParent());
    if (!earlier.isEmpty() && computer.resolve(beside, earlier).equals(folder)) {
      return earlier;
    }
    if (folder.startsWith(beside) && !beside.equals(computer.home())) {
      return "./" + Slashes.relative(beside, folder);
    }
    return folder.startsWith(computer.home())
        ? "~/" + Slashes.relative(computer.home(), folder)
        : folder.toString();
  }

  /** Takes it off every stack too, and drops the stacks that ran nowhere else. */
  public void removeHost(String host) {
    JsonNode workspace = read();
    for (Map.Entry<String, JsonNode> source : workspace.path("sources").properties()) {
      if (Json.strings(source.getValue().path("hosts")).equals(List.of(host))) {
        throw new DriftlineException(
            "Source "
                + source.getKey()
                + " puts its stacks only on "
                + host
                + ". Remove that source first.");
      }
    }
    change(edits -> {
      removeHost(host, workspace, edits);
      removeDiscovered(host, workspace, edits);
    });
  }

  private static void removeHost(String host, JsonNode workspace, WorkspaceEdits edits) {
    workspace
        .path("stacks")
        .fieldNames()
        .forEachRemaining(stack -> edits.remove("stacks", stack, "overrides", host));
    for (String section : List.of("stacks", "sources")) {
      for (Map.Entry<String, JsonNode> entry : workspace.path(section).properties()) {
        List<String> hosts = new ArrayList<>(Json.strings(entry.getValue().path("hosts")));
        if (hosts.remove(host)) {
          if (hosts.isEmpty()) {
            edits.remove(section, entry.getKey());
          } else {
            edits.set(Json.array(hosts), section, entry.getKey(), "hosts");
          }
        }
      }
    }
    edits.remove("hosts", host);
  }

  /** Changes only the keys that differ, so that the comments beside the others stay. */
  public void putSource(String name, SourcePlace place) {
    JsonNode earlier = read().path("sources").path(name);
    ObjectNode keys = place.keys();
    if (earlier.isObject() && earlier.has("git") == keys.has("git")) {
      change(edits -> {
        keys.properties().forEach(key -> edits.set(key.getValue(), "sources", name, key.getKey()));
        if (!keys.has("ref")) {
          edits.remove("sources", name, "ref");
        }
      });
      return;
    }
    ObjectNode kept =
        earlier instanceof ObjectNode others
            ? others.remove(List.of("git", "ref", "path"))
            : Json.object();
    change(edits -> edits.set(keys.setAll(kept), "sources", name));
  }

  /** With the stacks that come from it. */
  public void removeSource(String name) {
    change(edits -> {
      read()
          .path("stacks")
          .propertyStream()
          .filter(stack -> stack.getValue().path("source").asText().equals(name))
          .forEach(stack -> edits.remove("stacks", stack.getKey()));
      edits.remove("sources", name);
    });
  }

  /** The stacks that have an entry of their own, which those that {@code paths} finds need not. */
  public List<String> listedStacks() {
    return read().path("stacks").propertyStream().map(Map.Entry::getKey).toList();
  }

  public void removeStack(String name) {
    change(edits -> edits.remove("stacks", name));
  }

  /** Where a stack of that name already comes from that folder, it gains the hosts. */
  public void addStack(String source, Proposal stack) {
    JsonNode earlier = read().path("stacks").path(stack.name());
    ObjectNode keys = Json.object().put("source", source).put("path", stack.path());
    keys.set(
        "hosts",
        Json.array(
            Stream.concat(Json.strings(earlier.path("hosts")).stream(), stack.hosts().stream())
                .distinct()
                .toList()));
    if (stack.swarm()) {
      keys.put("mode", "swarm");
    }
    if (!stack.files().isEmpty()) {
      keys.set("files", Json.array(stack.files()));
    }
    if (earlier.isMissingNode()) {
      change(edits -> edits.set(keys, "stacks", stack.name()));
    } else if (Stream.of("source", "path", "host_path", "hosts").noneMatch(earlier::has)) {
      // It was discovered, and has only its holds and the like.
      change(edits ->
          keys.forEachEntry((key, value) -> edits.set(value, "stacks", stack.name(), key)));
    } else if (Stream.of("source", "path", "mode")
        .allMatch(key -> earlier.path(key).equals(keys.path(key)))) {
      change(edits -> {
        edits.set(keys.path("hosts"), "stacks", stack.name(), "hosts");
        if (!stack.files().isEmpty() && !earlier.path("files").equals(keys.path("files"))) {
          stack
              .hosts()
              .forEach(host ->
                  edits.set(
                      keys.path("files"), "stacks", stack.name(), "overrides", host, "files"));
        }
      });
    } else {
      throw new DriftlineException(
          "The workspace already has a stack named " + stack.name() + ", from other files.");
    }
  }

  private void change(Consumer<WorkspaceEdits> edits) {
    WorkspaceEditor.change(file, computer, edits);
  }

  private JsonNode read() {
    return YamlReader.read(new FolderFiles().read(file), file).stream()
        .map(WorkspaceSetup::json)
        .filter(JsonNode::isObject)
        .findFirst()
        .orElseGet(Json::object);
  }

  private static JsonNode json(YamlNode node) {
    return switch (node) {
      case YamlNode.Scalar scalar ->
          scalar.value().isNumber()
              ? JsonNodeFactory.instance.textNode(scalar.text())
              : scalar.value();
      case YamlNode.Sequence sequence -> Json.array(sequence.items(), WorkspaceSetup::json);
      case YamlNode.Mapping mapping -> {
        ObjectNode object = Json.object();
        mapping.entries().values().forEach(entry -> object.set(entry.key(), json(entry.value())));
        yield object;
      }
    };
  }
}
