package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.drift.fields.Formats;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the four ways in which a request can ask for a mount. */
final class MountReader {
  private static final Pattern VOLUME_NAME = Pattern.compile("[\\w.-]+");
  private static final Pattern BIND =
      Pattern.compile("((?:[A-Za-z]:[\\\\/])?[^:]*):((?:/|[A-Za-z]:[\\\\/])[^:]*):?(.*)");
  private static final Pattern ANONYMOUS_NAME = Pattern.compile("[0-9a-f]{64}");
  private static final Pattern SIZE = Pattern.compile("(?i)size=(\\d{1,12})([kmg]?)");

  /** Defaults, options with no effect, and those that Podman spells out. */
  private static final Pattern NO_EFFECT =
      Pattern.compile(
          "|rw|rprivate|r?bind|consistent|cached|delegated|noexec|nosuid|nodev|tmpcopyup|(size|mode)=0b?|subpath=");

  private static final Map<String, String> FLAGS =
      Map.of(
          "/ReadOnly", "ro",
          "/VolumeOptions/NoCopy", "nocopy",
          "/BindOptions/NonRecursive", "recursive=disabled",
          "/BindOptions/ReadOnlyNonRecursive", "recursive=writable",
          "/BindOptions/ReadOnlyForceRecursive", "recursive=readonly");

  private final Side side;
  private final Map<String, Mount> mounts = new TreeMap<>();

  private MountReader(Side side) {
    this.side = side;
  }

  static Map<String, Mount> read(Side side) {
    MountReader reader = new MountReader(side);
    side.at("/Volumes")
        .forEachEntry((at, item) -> reader.add("volume", "", at, Stream.of(), "", item));
    side.host("Binds").forEach(reader::addBind);
    side.host("Mounts").forEach(reader::addMount);
    side.host("Tmpfs").forEachEntry(reader::addTmpfs);
    return reader.mounts;
  }

  private void addBind(JsonNode item) {
    Matcher bind = BIND.matcher(item.asText());
    if (bind.matches()) {
      String type = VOLUME_NAME.matcher(bind.group(1)).matches() ? "volume" : "bind";
      add(
          type,
          bind.group(1),
          bind.group(2),
          Stream.of(bind.group(3).split(",", -1)),
          "Binds",
          item);
    }
  }

  private void addMount(JsonNode item) {
    Stream<String> flags =
        FLAGS.keySet().stream().filter(at -> item.at(at).asBoolean()).map(FLAGS::get);
    Stream<String> settings =
        Stream.of(
            item.at("/BindOptions/Propagation").asText(),
            "subpath="
                + item.at("/VolumeOptions/Subpath").asText()
                + item.at("/ImageOptions/Subpath").asText(),
            "size=" + Formats.byteSize(item.at("/TmpfsOptions/SizeBytes").asLong()),
            "mode=" + Long.toOctalString(item.at("/TmpfsOptions/Mode").asLong()));
    add(
        item.path("Type").asText(),
        item.path("Source").asText(),
        item.path("Target").asText(),
        Stream.concat(flags, settings),
        "Mounts",
        item);
  }

  private void addTmpfs(String target, JsonNode item) {
    Stream<String> options = Stream.of(item.asText().split(",", -1)).map(MountReader::tmpfsOption);
    add("tmpfs", "", target, options, "Tmpfs", item);
  }

  private static String tmpfsOption(String option) {
    Matcher size = SIZE.matcher(option);
    if (!size.matches()) {
      return option.replaceFirst("^mode=0+(?=\\d)", "mode=");
    }
    int unit = " kmg".indexOf(size.group(2).toLowerCase(Locale.ROOT));
    return "size=" + Formats.byteSize(Long.parseLong(size.group(1)) << (10 * unit));
  }

  private void add(
      String type, String written, String at, Stream<String> all, String place, JsonNode item) {
    String target = Formats.cleanPath(at);
    String source = side.isLive() ? liveSource(type, written, target) : written;
    // nocopy only matters when an anonymous volume is made, and Compose drops it on reuse.
    List<String> options =
        all.filter(option -> !NO_EFFECT.matcher(option).matches())
            .filter(option -> !(source.isEmpty() && option.equals("nocopy")))
            .distinct()
            .sorted()
            .toList();
    mounts.put(target, new Mount(type, source, target, options, place, item));
  }

  /** A replacement mounts the anonymous volumes that it was handed by their made-up names. */
  private String liveSource(String type, String written, String target) {
    Comparison comparison = side.comparison();
    if (type.equals("bind")) {
      return Desktop.source(comparison.container(), target, written);
    }
    boolean anonymous =
        type.equals("volume")
            && ANONYMOUS_NAME.matcher(written).matches()
            && !comparison.service().volumes().contains(written);
    return anonymous ? "" : written;
  }
}
