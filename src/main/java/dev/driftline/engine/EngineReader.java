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
    List<String> listed = containerIds();
    List<Supplier<JsonNode>> reads = new ArrayList<>();
    Stream.of(INFO, NETWORKS, VOLUMES).forEach(path -> reads.add(() -> engine.get(path)));
    listed.forEach(id -> reads.add(() -> inspect(id)));
    Iterator<JsonNode> answers = Parallel.map(reads, Supplier::get).iterator();

    JsonNode info = Shapes.INFO.check(answers.next(), "its own description");
    List<Network> networks =
        Shapes.NETWORKS
            .check(answers.next(), "its networks")
            .valueStream()
            .map(Network::new)
            .toList();
    List<Volume> volumes = volumes(answers.next());
    List<Container> containers = new ArrayList<>();
    answers.forEachRemaining(answer -> {
      if (!answer.isMissingNode()) {
        containers.add(new Container(answer));
      }
    });
    if (containers.size() < listed.size()) {
      containers.addAll(newcomers(listed));
    }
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

  private List<String> containerIds() {
    return Shapes.CONTAINERS
        .check(engine.get(CONTAINERS), "its containers")
        .valueStream()
        .map(container -> Json.text(container.path("Id")))
        .toList();
  }

  /** A container that vanished may have been replaced, and its service is then not missing. */
  private List<Container> newcomers(List<String> listed) {
    List<String> ids = new ArrayList<>(containerIds());
    ids.removeAll(Set.copyOf(listed));
    return Parallel.map(ids, this::inspect).stream()
        .filter(answer -> !answer.isMissingNode())
        .map(Container::new)
        .toList();
  }

  /** A missing node for a container that was removed since the list. */
  private JsonNode inspect(String id) {
    return engine
        .find(ApiPath.of("/containers/{}/json", id))
        .map(json -> Shapes.CONTAINER.check(json, "a container"))
        .orElse(MissingNode.getInstance());
  }

  private Optional<Image> image(String name) {
    try {
      Optional<JsonNode> found =
          name.isEmpty() ? Optional.empty() : engine.find(ApiPath.of("/images/{}/json", name));
      return found.map(json -> new Image(Shapes.IMAGE.check(json, "an image")));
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
        : Shapes.VOLUMES.check(list, "its volumes").valueStream().map(Volume::new).toList();
  }

  /** The engine lists some objects in a different order each time. */
  private static <T extends Labelled> List<T> byName(List<T> objects) {
    return objects.stream().sorted(Comparator.comparing(Labelled::name)).toList();
  }
}
