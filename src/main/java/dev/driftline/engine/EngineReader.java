package dev.driftline.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.driftline.live.Container;
import dev.driftline.live.FileKey;
import dev.driftline.live.Image;
import dev.driftline.live.Inventory;
import dev.driftline.live.Labelled;
import dev.driftline.live.LiveFile;
import dev.driftline.live.Network;
import dev.driftline.live.Volume;
import dev.driftline.model.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a live host. */
public final class EngineReader implements HostReader {
  private static final ApiPath INFO = ApiPath.of("/info");
  private static final ApiPath CONTAINERS = ApiPath.of("/containers/json").with("all", "1");
  private static final ApiPath NETWORKS = ApiPath.of("/networks");
  private static final ApiPath VOLUMES = ApiPath.of("/volumes");

  private final Engine engine;

  public EngineReader(Engine engine) {
    this.engine = engine;
  }

  @Override
  public Inventory inventory() {
    // One call on its own first: an unreachable host is tried once, not once for each list.
    List<JsonNode> listed = objects(engine.get(CONTAINERS), "Id", "containers");
    List<Supplier<JsonNode>> reads = new ArrayList<>();
    Stream.of(INFO, NETWORKS, VOLUMES).forEach(path -> reads.add(() -> engine.get(path)));
    listed.forEach(container -> reads.add(() -> inspect(Json.text(container.path("Id")))));
    Iterator<JsonNode> answers = Parallel.map(reads, Supplier::get).iterator();

    JsonNode info = answers.next();
    expect(info.isObject(), "its own description");
    List<Network> networks =
        objects(answers.next(), "Name", "networks").stream().map(Network::new).toList();
    List<Volume> volumes = volumes(answers.next());
    List<Container> containers = new ArrayList<>();
    answers.forEachRemaining(answer -> {
      if (!answer.isMissingNode()) {
        containers.add(new Container(answer));
      }
    });
    Handshake handshake = engine.handshake();
    return new Inventory(
        handshake.apiVersion(),
        info,
        handshake.local(),
        handshake.podman(),
        byName(containers),
        byName(networks),
        byName(volumes),
        SwarmReader.read(engine, info));
  }

  @Override
  public Map<String, Image> images(Set<String> referencesOrIds) {
    Map<String, Image> images = new TreeMap<>();
    Parallel.map(referencesOrIds, name -> Map.entry(name, image(name)))
        .forEach(found -> found.getValue().ifPresent(image -> images.put(found.getKey(), image)));
    return images;
  }

  @Override
  public Map<FileKey, LiveFile> files(Set<FileKey> keys) {
    return Parallel.map(keys, key -> Map.entry(key, Archives.get(engine, key))).stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** A missing node for a container that was removed since the list. */
  private JsonNode inspect(String id) {
    Optional<JsonNode> found = engine.find(ApiPath.of("/containers/{}/json", id));
    found.ifPresent(json ->
        expect(
            json.path("Id").isTextual()
                && Stream.of("Config", "HostConfig", "State")
                    .allMatch(part -> json.path(part).isObject()),
            "a container"));
    return found.orElse(MissingNode.getInstance());
  }

  private Optional<Image> image(String name) {
    try {
      Optional<JsonNode> found =
          name.isEmpty() ? Optional.empty() : engine.find(ApiPath.of("/images/{}/json", name));
      found.ifPresent(json -> expect(json.path("Id").isTextual(), "an image"));
      return found.map(Image::new);
    } catch (EngineException e) {
      if (e.status() == 400) {
        return Optional.empty(); // no image can have an invalid name
      }
      throw e;
    }
  }

  private static List<Volume> volumes(JsonNode answer) {
    JsonNode list = answer.path("Volumes");
    return list.isNull()
        ? List.of()
        : objects(list, "Name", "volumes").stream().map(Volume::new).toList();
  }

  private static List<JsonNode> objects(JsonNode list, String key, String what) {
    expect(
        list.isArray() && list.valueStream().allMatch(item -> item.path(key).isTextual()),
        "its " + what);
    return list.valueStream().toList();
  }

  /** The engine lists some objects in a different order each time. */
  private static <T extends Labelled> List<T> byName(List<T> objects) {
    return objects.stream().sorted(Comparator.comparing(Labelled::name)).toList();
  }

  private static void expect(boolean wellFormed, String what) {
    if (!wellFormed) {
      throw new EngineException("The engine sent unexpected JSON for " + what + ".", null);
    }
  }
}
