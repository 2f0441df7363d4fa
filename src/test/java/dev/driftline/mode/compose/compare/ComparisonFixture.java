package dev.driftline.mode.compose.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Archives;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.read.EngineReader;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.Network;
import dev.driftline.base.Ignores;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.load.Requests;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.lab.Lab;
import dev.driftline.lab.LabEngine;
import dev.driftline.mode.compose.translate.ContainerRequest;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.DesiredStack;
import dev.driftline.mode.compose.translate.HostContext;
import dev.driftline.mode.compose.translate.InjectedFile;
import dev.driftline.mode.compose.translate.Siblings;
import dev.driftline.mode.compose.translate.Translator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A project on the lab whose service {@code a} is under test, beside two plain peers. */
final class ComparisonFixture implements AutoCloseable {
  static final String HOST = "h1";

  private static final String BASE =
      """
      services:
        a: {image: 'lab/app:1'}
        PEERS
      networks:
        side: {internal: true, attachable: true, labels: {z: '<&>', 'é': "\\e"}, driver_opts: {com.docker.network.driver.mtu: '1400'}}
        four: {ipam: {config: [{subnet: 10.213.1.0/24, ip_range: 10.213.1.128/25, gateway: 10.213.1.254, aux_addresses: {x: 10.213.1.200}}]}}
        six: {enable_ipv6: true, enable_ipv4: true, ipam: {driver: default, config: [{subnet: 'fd00:213::/64'}]}}
      volumes:
        store: {labels: {b: '1', a: '2'}}
        memory: {driver: local, driver_opts: {type: tmpfs, device: tmpfs}}
      configs:
        one: {content: 'é $$1'}
        two: {content: second}
        file: {file: ./.env}
      secrets:
        one: {environment: ONE}
        two: {environment: TWO}
        file: {file: ./.env}
      """;

  final Lab lab = Lab.get();
  final String project = lab.project("compare");
  final Engine engine = lab.engine(HOST);
  final Path folder;

  private final JsonNode info = engine.get(ApiPath.of("/info"));
  private final List<String> peers = new ArrayList<>();
  private final Set<String> networks = new HashSet<>();

  ComparisonFixture(Path parent) {
    folder = parent.resolve(project);
    write(".env", "ONE=first-value\nTWO=second-value\n");
    write("a.env", "FROM_FILE='a $b'\n");
    write("b.env", "FROM_FILE=c\n");
    write("a.json", "{\"defaultAction\": \"SCMP_ACT_ALLOW\"}");
    write("b.json", "{\"defaultAction\": \"SCMP_ACT_ALLOW\",\n \"syscalls\": []}");
  }

  /** Adds the peers that the YAML names. */
  ComparisonFixture withPeers(String yaml) {
    Stream.of("peer", "twin").filter(yaml::contains).forEach(peers::add);
    return this;
  }

  /** Writes the file, with each part of {@code a} as a document to merge, and translates it. */
  DesiredStack declare(List<String> parts) {
    String others =
        peers.stream()
            .map(name -> name + ": {image: 'lab/app:1', ipc: shareable}")
            .collect(Collectors.joining("\n  "));
    return declareFile(
        BASE.replace("PEERS", others)
            + parts.stream()
                .map(part -> "---\nservices: {a: {" + part + "}}\n")
                .collect(Collectors.joining()));
  }

  DesiredStack declareFile(String yaml) {
    write("compose.yaml", yaml);
    FolderFiles files = new FolderFiles();
    LoadRequest request = Requests.local(folder, project, Map.of());
    return Translator.translate(
        ComposeLoader.load(request, files), new HostContext(inventory(), folder.toString(), files));
  }

  /** Creates every service without starting it, and gives the container of {@code a}. */
  Container create(DesiredStack stack) {
    stack.networks().stream()
        .filter(network -> networks.add(network.name()))
        .forEach(network -> engine.post(ApiPath.of("/networks/create"), network.request()));
    for (DesiredService service : stack.services()) {
      if (service.name().equals("a") || siblings().of(service.name()).isEmpty()) {
        create(service.requests().create(1, siblings()), service.files());
      }
    }
    return siblings().of("a").getFirst();
  }

  /** Takes the place of the container that its service had. */
  Container create(ContainerRequest request, List<InjectedFile> files) {
    for (Container old :
        siblings().of(request.body().path("Labels").path(ComposeLabels.SERVICE).asText())) {
      engine.delete(ApiPath.of("/containers/{}", old.id()).with("force", "1"));
    }
    ObjectNode body = request.body().deepCopy();
    Map<String, JsonNode> later = new LinkedHashMap<>();
    if (!LabEngine.speaks(44) && body.at(Endpoints.PLACE) instanceof ObjectNode endpoints) {
      endpoints.propertyStream().skip(1).forEach(each -> later.put(each.getKey(), each.getValue()));
      endpoints.remove(later.keySet());
    }
    String id =
        engine
            .post(ApiPath.of("/containers/create").with("name", request.name()), body)
            .path("Id")
            .asText();
    later.forEach((network, endpoint) ->
        engine.post(
            ApiPath.of("/networks/{}/connect", network),
            Json.object().put("Container", id).set("EndpointConfig", endpoint)));
    for (InjectedFile file : files) {
      Archives.put(
          engine,
          id,
          file.path(),
          file.content().getBytes(UTF_8),
          file.mode(),
          file.uid(),
          file.gid());
    }
    return inspect(id);
  }

  Container inspect(String nameOrId) {
    return new Container(engine.get(ApiPath.of("/containers/{}/json", nameOrId)));
  }

  /** With this project's containers alone, so that no other test's can change a verdict. */
  Inventory inventory() {
    return new Inventory(
        engine.handshake().apiVersion(),
        info,
        true,
        engine.handshake().podman(),
        own(),
        engine.get(ApiPath.of("/networks")).valueStream().map(Network::new).toList(),
        List.of());
  }

  Siblings siblings() {
    List<Container> own = own();
    return service ->
        own.stream().filter(each -> each.label(ComposeLabels.SERVICE).equals(service)).toList();
  }

  LiveHost host(DesiredStack stack, Container container) {
    DesiredService service = subject(stack);
    EngineReader reader = new EngineReader(engine);
    Set<FileKey> files =
        service.files().stream()
            .map(file -> new FileKey(container.id(), file.path()))
            .collect(Collectors.toSet());
    return new LiveHost(
        inventory(),
        reader.images(Set.of(service.image(), container.imageId())),
        reader.files(files));
  }

  ContainerComparer comparer(DesiredStack stack, Container container, String... ignored) {
    return new ContainerComparer(
        stack, host(stack, container), siblings(), new Ignores(List.of(ignored)));
  }

  List<FieldComparison> compare(DesiredStack stack, Container container) {
    return comparer(stack, container).compare(subject(stack), container);
  }

  /** Creates what a sync would put in the container's place. */
  Container replace(DesiredStack stack, Container old, String... ignored) {
    ContainerComparer comparer = comparer(stack, old, ignored);
    DesiredService service = subject(stack);
    return create(
        comparer.replacement(service, service.requests().create(1, siblings()), old),
        comparer.replacementFiles(service, old));
  }

  String sh(String script) {
    return lab.sh(HOST, folder, script);
  }

  static DesiredService subject(DesiredStack stack) {
    return stack.service("a").orElseThrow();
  }

  static List<String> drift(List<FieldComparison> rows) {
    return rows.stream().filter(FieldComparison::differs).map(FieldComparison::field).toList();
  }

  /** Each row that does not simply match, with its remedy or else its verdict. */
  static String summary(List<FieldComparison> rows) {
    return rows.stream()
        .filter(row -> row.verdict() != FieldComparison.Verdict.MATCHES)
        .map(
            row -> row.field() + " " + (row.differs() ? row.remedy().word() : row.verdict().word()))
        .collect(Collectors.joining(", "));
  }

  private List<Container> own() {
    String filter = "{\"label\": [\"" + ComposeLabels.PROJECT + "=" + project + "\"]}";
    return engine
        .get(ApiPath.of("/containers/json").with("all", "1").with("filters", filter))
        .valueStream()
        .map(each -> inspect(each.path("Id").asText()))
        .toList();
  }

  private void write(String name, String text) {
    try {
      Files.writeString(Files.createDirectories(folder).resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    engine.close();
    lab.clean(HOST, project);
  }
}
