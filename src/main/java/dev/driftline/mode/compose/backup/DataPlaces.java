package dev.driftline.mode.compose.backup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.backup.DataSource;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.Slashes;
import dev.driftline.mode.compose.compare.Desktop;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Where data lies on a host: whether it is data at all, and who else has it mounted. */
public record DataPlaces(LiveHost host) {
  /** A folder that an application keeps in one of these, such as /etc/letsencrypt, is data. */
  private static final Pattern SYSTEM =
      Pattern.compile(
          """
          / | /(etc|home|root|tmp|usr|usr/(local|share)|var|var/(lib|tmp|cache|spool))
          | /(bin|sbin|boot|dev|proc|sys|lib\\w*|usr/(local/)?(s?bin|lib\\w*)|var/(log|run|lock)|tmp/\\.X11-unix)(/.*)?
          | /run(?!/media/|/desktop/mnt/)(/.*)?
          | /var/lib/(containerd|containers|dbus|dpkg|rpm|systemd)(/.*)?
          | /(etc|usr/share)/(ca-certificates|crontab|cron\\.d|docker|fstab|group|hostname|hosts|localtime|machine-id|os-release
              |pam\\.d|passwd|pki|resolv\\.conf|shadow|ssh|ssl|sudoers(\\.d)?|systemd|timezone|udev|zoneinfo)(/.*)?
          | .*\\.sock(et)?
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  private static final Pattern NETWORK =
      Pattern.compile("nfs.*|cifs|smb.*|ceph|glusterfs|lustre|davfs|afs|fuse\\..*");

  /** Whether a backup ever copies it. */
  public boolean isData(DataSource source) {
    if (volume(source)
        .filter(volume -> volume.at("/Options/type").asText().equals("tmpfs"))
        .isPresent()) {
      return false;
    }
    String path = path(source);
    String engineRoot = host.inventory().info().path("DockerRootDir").asText("/var/lib/docker");
    boolean ofTheEngine =
        Slashes.within(engineRoot, path)
            || (Slashes.within(path, engineRoot) && !path.matches(".*/volumes/[^/]+/_data(/.*)?"));
    return volume(source).filter(volume -> volume.at("/Options/device").isMissingNode()).isPresent()
        || !(ofTheEngine || isSystem(path));
  }

  public static boolean isSystem(String path) {
    return SYSTEM.matcher(path).matches();
  }

  /** The plugin or the network file system that a volume lies on, if any. */
  public Optional<String> networkDriver(DataSource source) {
    return volume(source)
        .flatMap(volume ->
            volume.path("Driver").asText().matches("local|")
                ? Optional.of(volume.at("/Options/type").asText()).filter(DataPlaces::isNetwork)
                : Optional.of(volume.path("Driver").asText()));
  }

  public static boolean isNetwork(String fileSystem) {
    return NETWORK.matcher(fileSystem).matches();
  }

  public boolean same(DataSource one, DataSource other) {
    return path(one).equals(path(other));
  }

  public boolean overlap(DataSource one, DataSource other) {
    return Slashes.within(path(one), path(other)) || Slashes.within(path(other), path(one));
  }

  /**
   * Whether a container's {@code Mounts} reach the data. A view of the host's system folders does
   * not count.
   */
  public boolean reaches(JsonNode mounts, DataSource source, boolean onlyWritable) {
    return DataMount.in(mounts, onlyWritable).values().stream()
        .anyMatch(other -> overlap(source, other) && isData(other));
  }

  /**
   * Whether a new image gets at data of the old container's that is not among what a failure puts
   * back.
   */
  public boolean isUpgradedForGood(Container old, Container replacement, List<DataSource> undone) {
    return !replacement.runsSameImageAs(old)
        && DataMount.of(old).stream()
            .map(DataMount::source)
            .anyMatch(source ->
                isData(source)
                    && reaches(replacement.mounts(), source, true)
                    && undone.stream().noneMatch(other -> same(other, source)));
  }

  /** The running containers that can write there. */
  public List<Container> writers(DataSource source) {
    return host.inventory().containers().stream()
        .filter(container ->
            container.running()
                && !container.hasLabel(DriftlineLabels.HELPER)
                && reaches(container.mounts(), source, true))
        .toList();
  }

  private String path(DataSource source) {
    Optional<JsonNode> volume = volume(source);
    String path =
        !source.volume()
            ? source.name()
            : volume
                .map(each ->
                    each.at("/Options/o").asText().matches("(.*,)?r?bind(,.*)?")
                        ? each.at("/Options/device").asText()
                        : each.path("Mountpoint").asText())
                .orElse("");
    HostFile found = host.disk().path(path);
    return path.isEmpty()
        ? "volume " + source.name()
        : Desktop.canonical(found.exists() ? found.detail() : path, host.inventory());
  }

  private Optional<JsonNode> volume(DataSource source) {
    return source.volume()
        ? host.inventory().volume(source.name()).map(Volume::json)
        : Optional.empty();
  }
}
