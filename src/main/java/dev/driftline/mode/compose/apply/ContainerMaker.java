package dev.driftline.mode.compose.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.Archives;
import dev.driftline.actual.read.EngineReader;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Labelled;
import dev.driftline.actual.state.Volume;
import dev.driftline.actual.transport.DockerConfig;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Ignores;
import dev.driftline.drift.apply.SyncFailure;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.mode.compose.check.DroppedFile;
import dev.driftline.mode.compose.check.InheritedVolumes;
import dev.driftline.mode.compose.check.StackContext;
import dev.driftline.mode.compose.compare.DroppedFiles;
import dev.driftline.mode.compose.plan.ClientProxies;
import dev.driftline.mode.compose.translate.ContainerRequest;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.InjectedFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Creates a container, ready to start. */
final class ContainerMaker {

  private final SyncTarget target;
  private final ComposeHashes hashes;

  private final Secrets secrets;
  private final ClientProxies proxies;

  /** {@code renewed} are the services that it will be asked for. */
  ContainerMaker(SyncTarget target, Computer computer, List<DesiredService> renewed) {
    this.target = target;
    this.hashes = new ComposeHashes(computer);
    this.proxies =
        new ClientProxies(
            new DockerConfig(computer).proxyVariables(target.engine().dockerEnvironment()));
    this.secrets =
        Secrets.of(target.stack().context().desired().project(), new SecretNames(List.of()));
    hashes.prepare(target.stack().context().desired().project(), renewed, target);
  }

  private synchronized String maskedVariables(DesiredService service) {
    return secrets.maskedVariables(service.name());
  }

  ContainerRequest fresh(DesiredService service, int number) {
    ContainerRequest request = service.requests().create(number, target);
    StackContext context = target.stack().context();
    context.projects().deployed(context.project()).stream()
        .filter(sibling -> sibling.label(ComposeLabels.WORKING_DIR).equals(context.workingDir()))
        .findFirst()
        .ifPresent(sibling -> keepPlace(request, sibling));
    Map<String, String> inherited = InheritedVolumes.of(service, number, target.stack());
    inherited.putAll(target.keptVolumes(service.name(), number));
    if (!inherited.isEmpty()) {
      InheritedVolumes.mount(inherited, service, image(service), request);
    }
    addProxies(service, request, Ignores.NONE);
    return request;
  }

  /** The labels let any later sync finish or undo the replacement. */
  ContainerRequest replacing(DesiredService service, int number, Container old, String oldRestart) {
    ContainerRequest request =
        target
            .stack()
            .comparer()
            .replacement(service, service.requests().create(number, target), old);
    keepPlace(request, old);
    addProxies(service, request, target.stack().context().config().ignores());
    labels(request)
        .put(DriftlineLabels.REPLACES, old.id())
        .put(DriftlineLabels.REPLACED_RESTART, oldRestart);
    return request;
  }

  /** These win over an earlier client's. */
  private void addProxies(DesiredService service, ContainerRequest request, Ignores ignores) {
    proxies
        .of(service, ignores)
        .forEach((name, value) ->
            request
                .body()
                .withArrayProperty("Env")
                .removeIf(entry -> entry.asText().startsWith(name + "="))
                .add(name + "=" + value));
  }

  /** Returns the ID. A container that could not be completed is removed again. */
  String create(
      DesiredService service, ContainerRequest request, String name, List<InjectedFile> files) {
    ComposeHashes.imageLabels(target.engine(), service, request.body())
        .forEach(labels(request)::put);
    labels(request)
        .put(
            ComposeLabels.CONFIG_HASH,
            hashes.of(target.stack().context().desired().project(), service, target));
    String masked = maskedVariables(service);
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
    String id = target.containers().create(name, body, service.platform(), later);
    try {
      later.forEach((network, endpoint) -> target.containers().connect(network, id, endpoint));
      for (InjectedFile file : files) {
        Archives.put(
            target.engine(),
            id,
            file.path(),
            file.content().getBytes(UTF_8),
            file.mode(),
            file.uid(),
            file.gid());
      }
    } catch (DriftlineException e) {
      target.containers().remove(id);
      throw e;
    }
    return id;
  }

  /** The image that the service's name points to now. */
  Image image(DesiredService service) {
    return target
        .engine()
        .find(EngineReader.imagePath(service.image()))
        .map(Image::new)
        .orElseThrow(
            () -> new SyncFailure("The host does not have the image " + service.image() + "."));
  }

  /**
   * In the stack's own folder the files tell the place anew, unless a note holds more than they do.
   */
  private void keepPlace(ContainerRequest request, Labelled from) {
    String folder = from.label(ComposeLabels.WORKING_DIR);
    if (from instanceof Volume
        || (!folder.isEmpty()
            && !folder.equals(
                target.stack().context().desired().project().directory().toString()))) {
      ObjectNode labels = labels(request).without(ComposeLabels.ENVIRONMENT_FILE);
      for (String key : ComposeLabels.PLACE) {
        String kept = withoutDropped(from.label(key));
        if (!kept.isEmpty()) {
          labels.put(key, kept);
        }
      }
    }
  }

  /** Or the next sync would ask about a file that the new container never had. */
  private String withoutDropped(String paths) {
    List<String> dropped =
        target.stack().context().droppedFiles().stream().map(DroppedFile::path).toList();
    return Stream.of(paths.split(",", -1))
        .filter(path -> !dropped.contains(path))
        .collect(Collectors.joining(","));
  }

  private static ObjectNode labels(ContainerRequest request) {
    return request.body().withObjectProperty("Labels");
  }
}
