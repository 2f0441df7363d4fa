package dev.driftline.mode.uncloud;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.source.WorkFolder;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.LoadedStack;
import dev.driftline.mode.api.ScannedHost;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.DesiredStack;
import dev.driftline.mode.compose.translate.HostContext;
import dev.driftline.mode.compose.translate.Translator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stack's files as Uncloud reads them, ready to be compared on one machine. */
public final class UncloudProject implements LoadedStack {
  private final StackConfig config;
  private final Project project;
  private final List<UncloudService> services;
  private final DesiredStack plain;
  private final Machine machine;

  /** Null if uc could not read the files. */
  private final @Nullable Supplier<WorkFolder> folder;

  /** Throws an {@link InputException} for what {@code uc deploy} would refuse. */
  public UncloudProject(
      StackConfig config,
      Project project,
      SourceFiles files,
      Inventory host,
      @Nullable Supplier<WorkFolder> folder) {
    this.folder = folder;
    this.config = config;
    this.project = project;
    this.services =
        project
            .services()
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

  @Override
  public StackConfig config() {
    return config;
  }

  @Override
  public Project project() {
    return project;
  }

  @Override
  public Stream<String> images() {
    return services.stream()
        .filter(service -> !service.tagIsMadeUp())
        .map(service -> plain(service).image());
  }

  /** The configs that Uncloud copied into its containers. */
  @Override
  public Stream<FileKey> files() {
    return plain.services().stream()
        .flatMap(service ->
            machine.containers(service.name()).stream()
                .flatMap(container ->
                    service.files().stream()
                        .map(file -> new FileKey(container.id(), file.path()))));
  }

  @Override
  public List<Container> containers() {
    return services.stream()
        .flatMap(service -> machine.containers(service.name()).stream())
        .toList();
  }

  /** As if this were the only machine. {@link UncloudMode#together} assesses again with all. */
  @Override
  public Assessment assess(LiveHost live, ScannedHost host, boolean forSync) {
    MachineState share = new MachineState(this, live);
    ClusterStack alone = new ClusterStack(List.of(share), new Uc(this, folder, host.computer()));
    return new UncloudResult(alone, share, List.of(share), forSync);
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
