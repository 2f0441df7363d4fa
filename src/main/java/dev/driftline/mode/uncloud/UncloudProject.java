package dev.driftline.mode.uncloud;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.Inventory;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.DesiredStack;
import dev.driftline.mode.compose.translate.HostContext;
import dev.driftline.mode.compose.translate.Translator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A stack's files as Uncloud reads them, ready to be compared on one machine. */
public final class UncloudProject {
  private final StackConfig config;
  private final Project project;
  private final List<UncloudService> services;
  private final DesiredStack plain;
  private final Machine machine;

  /** Throws an {@link InputException} for what {@code uc deploy} would refuse. */
  public UncloudProject(StackConfig config, Project project, SourceFiles files, Inventory host) {
    this.config = config;
    this.project = project;
    this.services =
        project
            .model()
            .path("services")
            .propertyStream()
            .map(Map.Entry::getKey)
            .sorted()
            .map(name -> UncloudService.of(project, name))
            .toList();
    this.plain =
        Translator.translate(
            Dialect.asCompose(project, files),
            new HostContext(host, project.directory().toString(), files));
    this.machine = new Machine(config.id().host(), host);
  }

  public StackConfig config() {
    return config;
  }

  public Project project() {
    return project;
  }

  public Stream<String> images() {
    return services.stream()
        .filter(service -> !service.tagIsMadeUp())
        .map(service -> plain(service).image());
  }

  /** The configs that Uncloud copied into its containers. */
  public Stream<FileKey> files() {
    return plain.services().stream()
        .flatMap(service ->
            machine.containers(service.name()).stream()
                .flatMap(container ->
                    service.files().stream()
                        .map(file -> new FileKey(container.id(), file.path()))));
  }

  /** Its containers on this machine. */
  public Stream<Container> containers() {
    return services.stream().flatMap(service -> machine.containers(service.name()).stream());
  }

  List<UncloudService> services() {
    return services;
  }

  DesiredStack plain() {
    return plain;
  }

  DesiredService plain(UncloudService service) {
    return plain.service(service.name()).orElseThrow();
  }

  Machine machine() {
    return machine;
  }
}
