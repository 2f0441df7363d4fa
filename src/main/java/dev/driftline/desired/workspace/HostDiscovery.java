package dev.driftline.desired.workspace;

import dev.driftline.base.Origin;
import dev.driftline.base.StackId;
import dev.driftline.desired.source.HostFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The {@code discover} keys of a workspace.
 *
 * @param hosts those on which each Compose project is a stack
 * @param settings what the workspace says about such stacks, such as their holds. Their files are
 *     not known yet.
 */
public record HostDiscovery(Set<String> hosts, Map<StackId, StackConfig> settings) {
  public static final HostDiscovery NONE = new HostDiscovery(Set.of(), Map.of());

  public static boolean isProjectName(String name) {
    return name.matches("[a-z0-9][a-z0-9_-]*");
  }

  /** A project as its containers reveal it. The workspace's own {@code files} and the like win. */
  public StackConfig stack(
      StackId id, Path folder, List<Path> files, List<Path> envFiles, Set<String> services) {
    HostFolder location = new HostFolder(id.host(), services);
    Optional<StackConfig> own = Optional.ofNullable(settings.get(id));
    Optional<StackSource> source = own.map(StackConfig::source);
    return new StackConfig(
        id,
        id.name(),
        StackConfig.ModeName.COMPOSE,
        folder,
        own.map(StackConfig::files).filter(named -> !named.isEmpty()).orElse(names(files)),
        own.map(StackConfig::envFiles).orElse(envFiles.isEmpty() ? null : names(envFiles)),
        own.map(StackConfig::environment).orElse(Map.of()),
        own.map(StackConfig::profiles).orElse(List.of()),
        own.map(StackConfig::remoteDir).orElse(null),
        own.map(StackConfig::ignore).orElse(List.of()),
        own.map(StackConfig::holds).orElse(List.of()),
        own.map(StackConfig::adopted).orElse(Map.of()),
        own.map(StackConfig::jobs).orElse(Set.of()),
        own.map(StackConfig::onFailure).orElse(StackConfig.OnFailure.REVERT),
        own.map(StackConfig::backup).orElse(StackConfig.BackupRules.DEFAULT),
        own.map(StackConfig::updates).orElse(Map.of()),
        own.map(StackConfig::takeOver).orElse(false),
        own.map(StackConfig::parked).orElse(false),
        new StackSource(
            location.describe(folder),
            folder,
            location,
            null,
            source.map(StackSource::generate).orElse(List.of()),
            source.map(StackSource::beforeSync).orElse(List.of()),
            List.of(),
            source.map(StackSource::allowCommands).orElse(false),
            null),
        own.map(StackConfig::origin).orElse(new Origin(files.getFirst(), 0)));
  }

  private static List<String> names(List<Path> files) {
    return files.stream().map(Path::toString).toList();
  }
}
