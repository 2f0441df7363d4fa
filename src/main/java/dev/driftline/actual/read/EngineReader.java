package dev.driftline.actual.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Archives;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Handshake;
import dev.driftline.actual.engine.Parallel;
import dev.driftline.actual.engine.ParsedAnswers;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.Labelled;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.actual.state.Network;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** Reads a live host's engine. */
public record EngineReader(Engine engine, ParsedAnswers inspected) {
  private static final ApiPath INFO = ApiPath.of("/info");
  private static final ApiPath CONTAINERS = ApiPath.of("/containers/json").with("all", "1");
  private static final ApiPath NETWORKS = ApiPath.of("/networks");
  private static final ApiPath VOLUMES = ApiPath.of("/volumes");
  private static final int BATCHES = 13;
  private static final int LARGEST_BATCH = 16;

  public EngineReader(Engine engine) {
    this(engine, new ParsedAnswers());
  }

  public Inventory inventory() {
    return read(null, Stale.EVERYTHING);
  }

  /** Reads only what is stale, and the engine's description, which holds its clock. */
  Inventory inventory(Inventory earlier, Stale stale) {
    return read(earlier, stale);
  }

  private Inventory read(@Nullable Inventory earlier, Stale stale) {
    Function<Stale.Part, Optional<Inventory>> known =
        part -> Optional.ofNullable(earlier).filter(_ -> !stale.has(part));
    List<Container> containers =
        new ArrayList<>(
            known.apply(Stale.Part.CONTAINERS).map(Inventory::containers).orElse(List.of()));
    containers.removeIf(container -> stale.containers().contains(container.id()));
    // One call on its own first: an unreachable host is tried once, not once for each list.
    boolean listing = known.apply(Stale.Part.CONTAINERS).isEmpty();
    Collection<String> unread = listing ? containerIds() : stale.containers();

    try (Parallel calls = new Parallel()) {
      Future<JsonNode> description = calls.start(this::info);
      Future<List<Network>> networks =
          calls.start(() ->
              known.apply(Stale.Part.NETWORKS).map(Inventory::networks).orElseGet(this::networks));
      Future<List<Volume>> volumes =
          calls.start(() ->
              known.apply(Stale.Part.VOLUMES).map(Inventory::volumes).orElseGet(this::volumes));
      List<Future<List<Container>>> inspecting =
          batches(unread).stream().map(ids -> calls.start(() -> inspect(ids))).toList();
      calls.await();

      inspecting.forEach(batch -> containers.addAll(batch.resultNow()));
      if (listing && containers.size() < unread.size()) {
        containers.addAll(newcomers(unread));
      }
      inspected.keepOnly(containers.stream().map(Container::json).toList());
      JsonNode info = description.resultNow();
      Handshake handshake = engine.handshake();
      return new Inventory(
          handshake.apiVersion(),
          info,
          handshake.local(),
          handshake.podman(),
          byName(containers),
          networks.resultNow(),
          volumes.resultNow(),
          known
              .apply(Stale.Part.SWARM)
              .filter(before -> before.info().path("Swarm").equals(info.path("Swarm")))
              .map(Inventory::swarm)
              .filter(swarm -> swarm.error() == null)
              .orElseGet(() -> SwarmReader.read(engine, info)));
    }
  }

  /** Asks for the manifests too, which an older engine and the classic store leave out. */
  public static ApiPath imagePath(String referenceOrId) {
    return ApiPath.of("/images/{}/json", referenceOrId).with("manifests", "1");
  }

  public Map<String, Image> images(Set<String> referencesOrIds) {
    Map<String, Image> images = new TreeMap<>();
    Parallel.map(referencesOrIds, name -> Map.entry(name, image(name)))
        .forEach(found -> found.getValue().ifPresent(image -> images.put(found.getKey(), image)));
    return images;
  }

  /** The engine creates any missing bind source of these containers; see {@link Binds}. */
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
  private List<Container> newcomers(Collection<String> listed) {
    List<String> ids = new ArrayList<>(containerIds());
    ids.removeAll(Set.copyOf(listed));
    return Parallel.map(batches(ids), this::inspect).stream().flatMap(List::stream).toList();
  }

  private JsonNode info() {
    return Shapes.INFO.check(engine.get(INFO), "its own description");
  }

  private List<Network> networks() {
    return byName(
        Shapes.NETWORKS
            .check(engine.get(NETWORKS), "its networks")
            .valueStream()
            .map(Network::new)
            .toList());
  }

  /** An engine answers a batch one by one, so a slow one must still get many batches at once. */
  private static List<List<String>> batches(Collection<String> ids) {
    int size = Math.clamp(Math.ceilDiv(ids.size(), BATCHES), 1, LARGEST_BATCH);
    return ids.stream().gather(Gatherers.windowFixed(size)).toList();
  }

  /** Leaves out those that have been removed. */
  private List<Container> inspect(List<String> ids) {
    return engine
        .findAll(ids.stream().map(id -> ApiPath.of("/containers/{}/json", id)).toList(), inspected)
        .stream()
        .flatMap(Optional::stream)
        .map(json -> inspected.isKept(json) ? json : Shapes.CONTAINER.check(json, "a container"))
        .map(Container::new)
        .toList();
  }

  private Optional<Image> image(String name) {
    try {
      Optional<JsonNode> found = name.isEmpty() ? Optional.empty() : engine.find(imagePath(name));
      return found.map(
          json -> withEachPlatformsConfig(new Image(Shapes.IMAGE.check(json, "an image"))));
    } catch (EngineException e) {
      if (e.status() == 400 || e.getMessage().contains("invalid reference format")) {
        return Optional.empty(); // no image can have an invalid name; Podman answers 500
      }
      throw e;
    }
  }

  /** The engine shows the defaults of one platform at a time. Platforms that the host lacks go. */
  private Image withEachPlatformsConfig(Image image) {
    List<JsonNode> manifests = image.manifests();
    if (image.json().path("Manifests") instanceof ArrayNode all) {
      all.removeAll().addAll(manifests);
    }
    for (JsonNode manifest : manifests.size() > 1 ? manifests : List.<JsonNode>of()) {
      engine
          .find(
              ApiPath.of("/images/{}/json", image.id())
                  .with("platform", Json.compact(manifest.at("/ImageData/Platform"))))
          .ifPresent(own ->
              ((ObjectNode) manifest)
                  .set("Config", Shapes.IMAGE.check(own, "an image").path("Config")));
    }
    return image;
  }

  private List<Volume> volumes() {
    JsonNode list = engine.get(VOLUMES).path("Volumes");
    return list.isNull()
        ? List.of()
        : byName(Shapes.VOLUMES.check(list, "its volumes").valueStream().map(Volume::new).toList());
  }

  /** The engine lists some objects in a different order each time. */
  private static <T extends Labelled> List<T> byName(List<T> objects) {
    return objects.stream().sorted(Comparator.comparing(Labelled::name)).toList();
  }
}
