package dev.driftline.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.check.DroppedFile;
import dev.driftline.compare.DroppedFiles;
import dev.driftline.engine.ApiPath;
import dev.driftline.engine.Archives;
import dev.driftline.live.ComposeLabels;
import dev.driftline.live.Container;
import dev.driftline.live.DriftlineLabels;
import dev.driftline.live.Image;
import dev.driftline.model.Desk;
import dev.driftline.model.DriftlineException;
import dev.driftline.secrets.SecretNames;
import dev.driftline.secrets.Secrets;
import dev.driftline.translate.ContainerRequest;
import dev.driftline.translate.DesiredService;
import dev.driftline.translate.InjectedFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Creates a container, ready to start. */
final class ContainerMaker {
  /** These say where on the host the stack lives, which a sync from a desk does not change. */
  private static final List<String> PLACE_LABELS =
      List.of(
          ComposeLabels.WORKING_DIR, ComposeLabels.CONFIG_FILES, ComposeLabels.ENVIRONMENT_FILE);

  private final Site site;
  private final ComposeHashes hashes;

  ContainerMaker(Site site, Desk desk) {
    this.site = site;
    this.hashes = new ComposeHashes(desk);
  }

  ContainerRequest fresh(DesiredService service, int number) {
    ContainerRequest request = service.requests().create(number, site);
    site.stack().members().declared().stream()
        .filter(sibling ->
            sibling.label(ComposeLabels.WORKING_DIR).equals(site.stack().context().workingDir()))
        .findFirst()
        .ifPresent(sibling -> keepPlace(request, sibling));
    Map<String, String> heirlooms = Heirlooms.of(service, number, site.stack());
    if (!heirlooms.isEmpty()) {
      Heirlooms.mount(heirlooms, service, image(service), request);
    }
    return request;
  }

  /** The labels let any later sync finish or undo the replacement. */
  ContainerRequest replacing(DesiredService service, int number, Container old, String oldRestart) {
    ContainerRequest request =
        site.stack().comparer().replacement(service, service.requests().create(number, site), old);
    keepPlace(request, old);
    labels(request)
        .put(DriftlineLabels.REPLACES, old.id())
        .put(DriftlineLabels.REPLACED_RESTART, oldRestart);
    return request;
  }

  /** Returns the ID. A container that could not be completed is removed again. */
  String create(
      DesiredService service, ContainerRequest request, String name, List<InjectedFile> files) {
    ComposeHashes.imageLabels(site.engine(), service, request.body()).forEach(labels(request)::put);
    labels(request)
        .put(
            ComposeLabels.CONFIG_HASH,
            hashes.of(site.stack().context().desired().project(), service, site));
    String masked =
        Secrets.of(site.stack().context().desired().project(), new SecretNames(List.of()))
            .maskedVariables(service.name());
    if (!masked.isEmpty()) {
      labels(request).put(DriftlineLabels.MASKED_ENV, masked);
    }
    if (!files.isEmpty()) {
      labels(request).put(DriftlineLabels.COPIED_FILES, DroppedFiles.label(files));
    }
    return complete(service, request.body(), name, files);
  }

  /** As {@link #create}, but with no label that the body lacks. */
  String complete(DesiredService service, ObjectNode body, String name, List<InjectedFile> files) {
    Map<String, JsonNode> later = new LinkedHashMap<>();
    String id =
        site.containers()
            .create(name, body, service.definition().path("platform").textValue(), later);
    try {
      later.forEach((network, endpoint) -> site.containers().connect(network, id, endpoint));
      for (InjectedFile file : files) {
        Archives.put(
            site.engine(),
            id,
            file.path(),
            file.content().getBytes(UTF_8),
            file.mode(),
            file.uid(),
            file.gid());
      }
    } catch (DriftlineException e) {
      site.containers().remove(id);
      throw e;
    }
    return id;
  }

  /** The image that the service's name points to now. */
  Image image(DesiredService service) {
    return site.engine()
        .find(ApiPath.of("/images/{}/json", service.image()))
        .map(Image::new)
        .orElseThrow(
            () -> new SyncFailure("The host does not have the image " + service.image() + "."));
  }

  private void keepPlace(ContainerRequest request, Container from) {
    String folder = from.label(ComposeLabels.WORKING_DIR);
    if (!folder.isEmpty()
        && !folder.equals(site.stack().context().desired().project().directory().toString())) {
      ObjectNode labels = labels(request).remove(PLACE_LABELS);
      PLACE_LABELS.stream()
          .filter(from::hasLabel)
          .forEach(key -> labels.put(key, withoutDropped(from.label(key))));
    }
  }

  /** Or the next sync would ask about a file that the new container never had. */
  private String withoutDropped(String paths) {
    List<String> dropped =
        site.stack().context().droppedFiles().stream().map(DroppedFile::path).toList();
    return Stream.of(paths.split(",", -1))
        .filter(path -> !dropped.contains(path))
        .collect(Collectors.joining(","));
  }

  private static ObjectNode labels(ContainerRequest request) {
    return request.body().withObjectProperty("Labels");
  }
}
