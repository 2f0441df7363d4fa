package dev.driftline.mode.compose.backup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.backup.DataSource;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Formats;
import dev.driftline.mode.compose.check.InheritedVolumes;
import dev.driftline.mode.compose.check.KeptVolumes;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.translate.DesiredResource;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A writable volume or bind of one replica. */
public record DataMount(String service, int number, String target, DataSource source) {
  public static List<DataMount> of(Container container) {
    return in(container.mounts(), true).entrySet().stream()
        .map(mount ->
            new DataMount(
                container.service(), container.number(), mount.getKey(), mount.getValue()))
        .toList();
  }

  /** By target, from the {@code Mounts} of an inspected or a listed container. */
  static Map<String, DataSource> in(JsonNode mounts, boolean onlyWritable) {
    Map<String, DataSource> sources = new TreeMap<>();
    for (JsonNode mount : mounts) {
      String type = mount.path("Type").asText();
      if ((type.equals("volume") || type.equals("bind"))
          && (mount.path("RW").asBoolean() || !onlyWritable)) {
        sources.put(
            Formats.cleanPath(mount.path("Destination").asText()),
            type.equals("bind")
                ? DataSource.bind(mount.path("Source").asText())
                : DataSource.volume(mount.path("Name").asText()));
      }
    }
    return sources;
  }

  /**
   * What a new container would get in place of {@code old}, less the anonymous volumes that are yet
   * to be made.
   */
  public static List<DataMount> wanted(
      StackAssessment stack, DesiredService service, int number, @Nullable Container old) {
    Map<String, DataSource> sources = new TreeMap<>();
    (old == null ? InheritedVolumes.of(service, number, stack) : KeptVolumes.mountedBy(old))
        .forEach(
            (target, volume) -> sources.put(Formats.cleanPath(target), DataSource.volume(volume)));
    for (String entry : Json.strings(service.definition().path("volumes_from"))) {
      String[] words = entry.split(":", -1);
      Optional<Container> lender =
          words[0].equals("container")
              ? stack.context().inventory().container(words[1])
              : stack.members().of(words[0]).stream().findFirst();
      lender
          .filter(_ -> !entry.endsWith(":ro"))
          .ifPresent(container -> sources.putAll(in(container.mounts(), true)));
    }
    for (JsonNode volume : service.definition().path("volumes")) {
      String target = Formats.cleanPath(volume.path("target").asText());
      String type = volume.path("type").asText();
      String source = volume.path("source").asText();
      if (volume.path("read_only").asBoolean() || !(type.equals("volume") || type.equals("bind"))) {
        sources.remove(target);
      } else if (!source.isEmpty()) {
        sources.put(
            target,
            type.equals("bind")
                ? DataSource.bind(source)
                : DataSource.volume(
                    stack.context().desired().volumes().stream()
                        .filter(each -> each.key().equals(source))
                        .map(DesiredResource::name)
                        .findFirst()
                        .orElse(source)));
      }
    }
    return sources.entrySet().stream()
        .map(mount -> new DataMount(service.name(), number, mount.getKey(), mount.getValue()))
        .toList();
  }

  /** {@code writer} ran on the data last, and {@code undoes} is as in {@link Backup.Part}. */
  public Backup.Part part(@Nullable Container writer, String undoes) {
    return new Backup.Part(
        "",
        service,
        number,
        target,
        source,
        writer == null ? "" : writer.imageId(),
        writer == null ? "" : writer.image(),
        undoes,
        0);
  }
}
