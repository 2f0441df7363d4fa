package dev.driftline.fleet;

import dev.driftline.actual.distribution.HttpRegistries;
import dev.driftline.actual.distribution.Registries;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.files.FileAccess;
import dev.driftline.actual.files.HostFiles;
import dev.driftline.actual.read.RecordedHost;
import dev.driftline.actual.read.SnapshotFile;
import dev.driftline.actual.transport.Engines;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.HostAddress;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.fleet.scan.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Opens fleets. No host is contacted until one is read. */
public final class Fleets {
  private Fleets() {}

  public static Fleet live(Workspace workspace, Computer computer) {
    List<Host.Live> hosts =
        workspace.hosts().entrySet().stream()
            .map(host -> {
              Engine engine = Engines.open(host.getValue(), computer);
              return new Host.Live(
                  host.getKey(),
                  host.getValue().display(),
                  engine,
                  new HostFiles(
                      host.getValue(),
                      engine,
                      workspace.readOnly(host.getKey()).isPresent(),
                      computer));
            })
            .toList();
    return new WorkspaceFleet(
        workspace, hosts, new FolderFiles(), () -> new HttpRegistries(computer), computer);
  }

  /** Reads a snapshot file in place of the hosts. Without a workspace file, all its hosts count. */
  public static Fleet recorded(Workspace workspace, Path snapshot, Computer computer) {
    List<RecordedHost> hosts;
    try {
      hosts = SnapshotFile.parse(Files.readAllBytes(snapshot), snapshot);
    } catch (IOException e) {
      throw new DriftlineException(
          "Cannot read the snapshot "
              + snapshot
              + (e instanceof NoSuchFileException ? ": there is no such file." : "."),
          e);
    }
    if (workspace.file() != null || !workspace.stacks().isEmpty()) {
      return recorded(workspace, hosts, new FolderFiles(), computer);
    }
    Map<String, HostAddress> addresses = new LinkedHashMap<>();
    hosts.forEach(host -> addresses.put(host.name(), new HostAddress.Url(host.address(), null)));
    return recorded(
        new Workspace(null, addresses, List.of(), List.of()), hosts, new FolderFiles(), computer);
  }

  public static Fleet recorded(
      Workspace workspace, List<RecordedHost> recording, SourceFiles files, Computer computer) {
    return recorded(workspace, recording, files, _ -> Host.Recorded.NO_FILES, computer);
  }

  /** {@code onHost} gives, by a host's name, the files that its stacks keep there. */
  public static Fleet recorded(
      Workspace workspace,
      List<RecordedHost> recording,
      SourceFiles files,
      Function<String, FileAccess> onHost,
      Computer computer) {
    Supplier<Registries> none =
        () -> {
          throw new DriftlineException(
              "A snapshot is not checked for updates. Check the hosts themselves.");
        };
    return recorded(workspace, recording, files, onHost, none, computer);
  }

  /** With {@code registries} in place of the real ones. */
  public static Fleet recorded(
      Workspace workspace,
      List<RecordedHost> recording,
      SourceFiles files,
      Function<String, FileAccess> onHost,
      Supplier<Registries> registries,
      Computer computer) {
    List<Host.Recorded> hosts = new ArrayList<>();
    workspace
        .hosts()
        .forEach((name, address) -> {
          RecordedHost absent =
              new RecordedHost(
                  name,
                  address.display(),
                  Instant.now(),
                  "The snapshot does not hold this host.",
                  null);
          hosts.add(
              new Host.Recorded(
                  recording.stream()
                      .filter(host -> host.name().equals(name))
                      .findFirst()
                      .orElse(absent),
                  onHost.apply(name)));
        });
    return new WorkspaceFleet(workspace, hosts, files, registries, computer);
  }
}
