package dev.driftline.desired.workspace;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A mapping of the workspace file that has fixed keys. A key set to null counts as absent. */
final class Section {
  private final Map<String, Setting> settings;

  private Section(Map<String, Setting> settings) {
    this.settings = settings;
  }

  static Section of(Setting mapping, List<String> keys) {
    Map<String, Setting> settings = new HashMap<>();
    for (Setting entry : mapping.entries()) {

      if (!keys.contains(entry.key()) && !entry.key().startsWith("x-")) {
        throw entry.unknown("key", entry.key(), keys);
      }
      settings.put(entry.key(), entry);
    }
    return new Section(settings);
  }

  Optional<Setting> get(String key) {
    return Optional.ofNullable(settings.get(key)).filter(setting -> !setting.isNull());
  }

  List<Setting> entries(String key) {
    return get(key).map(Setting::entries).orElse(List.of());
  }

  List<Setting> items(String key) {
    return get(key).map(Setting::items).orElse(List.of());
  }

  List<String> texts(String key) {
    return items(key).stream().map(Setting::text).toList();
  }

  /** The names under {@code hosts}, each of which must be declared. */
  List<String> hosts(Set<String> declared) {
    return items("hosts").stream().map(host -> host.oneOf("host", declared)).distinct().toList();
  }

  /** Each key of {@code override} takes the place of this one's. */
  Section with(Section override) {
    Map<String, Setting> merged = new HashMap<>(settings);
    merged.putAll(override.settings);
    return new Section(merged);
  }

  Section without(Collection<String> keys) {
    Map<String, Setting> rest = new HashMap<>(settings);
    rest.keySet().removeAll(keys);
    return new Section(rest);
  }

  Section only(Collection<String> keys) {
    return without(settings.keySet().stream().filter(key -> !keys.contains(key)).toList());
  }
}
