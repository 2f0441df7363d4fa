package dev.driftline.desired.workspace;

import dev.driftline.base.Computer;
import dev.driftline.base.Origin;
import dev.driftline.base.StackId;
import dev.driftline.base.yaml.YamlNode;
import dev.driftline.desired.compose.syntax.PosixPaths;
import dev.driftline.desired.compose.syntax.Sizes;
import dev.driftline.desired.compose.syntax.SyntaxException;
import dev.driftline.desired.source.HostFolder;
import dev.driftline.desired.source.HostTree;
import dev.driftline.desired.source.LocalFolder;
import dev.driftline.desired.source.SourceLocation;
import dev.driftline.desired.workspace.StackConfig.BackupRules;
import dev.driftline.desired.workspace.StackConfig.ModeName;
import dev.driftline.desired.workspace.StackConfig.OnFailure;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the declared and the discovered stacks into one {@link StackConfig} for each host. */
final class StackReading {
  private static final List<String> OVERRIDABLE =
      List.of(
          "source",
          "path",
          "host_path",
          "project",
          "mode",
          "files",
          "generate",
          "overlay",
          "before_sync",
          "mounted_files",
          "env_files",
          "environment",
          "profiles",
          "remote_dir",
          "ignore",
          "holds",
          "adopted",
          "jobs",
          "state",
          "on_failure",
          "backup",
          "updates",
          "take_over");
  private static final List<String> KEYS =
      Stream.concat(OVERRIDABLE.stream(), Stream.of("hosts", "overrides")).toList();

  /** These name files on this computer. */
  private static final List<String> NOT_ON_HOST =
      List.of("source", "path", "overlay", "mounted_files");

  private static final List<String> PLACES = List.of("source", "path", "host_path");

  /** What a declared stack hands on to a namesake that another host reveals. */
  private static final List<String> FOR_NAMESAKES = List.of("ignore", "backup");

  private static final Pattern ABSOLUTE = Pattern.compile("/|[A-Za-z]:[/\\\\]|\\\\\\\\");

  private final Set<String> declaredHosts;
  private final Set<String> discovering;
  private final Map<String, Source> sources;
  private final Map<String, List<DiscoveredStack>> discovered;
  private final Path base;
  private final Computer computer;
  private final boolean allowCommands;

  StackReading(
      Set<String> declaredHosts,
      Set<String> discovering,
      Map<String, Source> sources,
      Path base,
      Computer computer,
      boolean allowCommands) {
    this.declaredHosts = declaredHosts;
    this.discovering = discovering;
    this.sources = sources;
    this.discovered = DiscoveredStack.in(sources.values());
    this.base = base;
    this.computer = computer;
    this.allowCommands = allowCommands;
  }

  /** A discovered stack reads as if it were declared with no keys. */
  List<StackConfig> read(List<Setting> declared) {
    Map<String, Setting> stacks = new LinkedHashMap<>();
    declared.forEach(stack -> stacks.put(stack.key(), stack));
    discovered.forEach((name, found) -> {
      Origin origin = found.getFirst().source().origin();
      stacks.putIfAbsent(
          name, new Setting(name, origin, new YamlNode.Mapping(Map.of(), origin, "")));
    });
    return stacks.values().stream().flatMap(this::onEachHost).toList();
  }

  /** An entry's keys also apply to the project of its name on a host that discovers. */
  HostDiscovery discovery(List<Setting> declared) {
    Map<StackId, StackConfig> settings = new HashMap<>();
    for (Setting stack : discovering.isEmpty() ? List.<Setting>of() : declared) {
      Section keys = Section.of(stack, KEYS);
      boolean placeless = isPlaceless(stack, keys);
      List<String> hosts = placeless ? keys.hosts(declaredHosts) : hosts(stack, keys);
      Map<String, Section> overrides = overrides(keys, hosts);
      for (String host :
          HostDiscovery.isProjectName(stack.key()) ? discovering : Set.<String>of()) {
        Section common =
            placeless && (hosts.isEmpty() || hosts.contains(host))
                ? keys
                : keys.only(FOR_NAMESAKES);
        settings.put(
            new StackId(stack.key(), host),
            config(stack, host, common, overrides.getOrDefault(host, common), true));
      }
    }
    return new HostDiscovery(discovering, settings);
  }

  private Stream<StackConfig> onEachHost(Setting stack) {
    Section keys = Section.of(stack, KEYS);
    if (isPlaceless(stack, keys)) {
      return Stream.empty();
    }
    List<String> hosts = hosts(stack, keys);
    Map<String, Section> overrides = overrides(keys, hosts);
    return hosts.stream()
        .map(host -> config(stack, host, keys, overrides.getOrDefault(host, keys), false));
  }

  /** Whether it leaves its files for a host to reveal. */
  private boolean isPlaceless(Setting stack, Section keys) {
    return !discovering.isEmpty()
        && discovering.containsAll(keys.hosts(declaredHosts))
        && !discovered.containsKey(stack.key())
        && Stream.concat(
                Stream.of(keys),
                keys.entries("overrides").stream().map(each -> Section.of(each, OVERRIDABLE)))
            .allMatch(layer -> PLACES.stream().allMatch(key -> layer.get(key).isEmpty()));
  }

  private Map<String, Section> overrides(Section keys, List<String> hosts) {
    Map<String, Section> overrides = new HashMap<>();
    for (Setting override : keys.entries("overrides")) {
      if (!declaredHosts.contains(override.key())) {
        throw override.unknown("host", override.key(), hosts);
      }
      Section own = Section.of(override, OVERRIDABLE);
      if (!hosts.contains(override.key())
          && (!discovering.contains(override.key())
              || PLACES.stream().anyMatch(key -> own.get(key).isPresent()))) {
        throw override.fault(Setting.quoted(override.key()) + " is not among this stack's hosts.");
      }
      overrides.put(override.key(), own);
    }
    return overrides;
  }

  private List<String> hosts(Setting stack, Section keys) {
    List<String> hosts = keys.hosts(declaredHosts);
    if (keys.get("hosts").isEmpty()) {
      hosts =
          Stream.concat(
                  found(stack, keys).stream().map(DiscoveredStack::source), source(keys).stream())
              .flatMap(source -> source.hosts().stream())
              .distinct()
              .toList();
    }
    if (hosts.isEmpty()) {
      throw stack.fault(
          "stack " + Setting.quoted(stack.key()) + " needs \"hosts\": where it runs.");
    }
    return hosts;
  }

  private StackConfig config(
      Setting stack, String host, Section common, Section override, boolean placeless) {
    Section keys = merged(common, override);
    List<DiscoveredStack> found = placeless ? List.of() : found(stack, keys);
    Optional<DiscoveredStack> own =
        found.isEmpty() ? Optional.empty() : Optional.of(DiscoveredStack.on(host, found, stack));
    Path folder =
        own.map(DiscoveredStack::folder).orElseGet(() -> placeless ? base : folder(stack, keys));
    return new StackConfig(
        new StackId(stack.key(), host),
        project(stack, keys),
        keys.get("mode").map(StackReading::mode).orElse(ModeName.COMPOSE),
        folder,
        files(keys.items("files"), keys),
        keys.get("env_files").map(list -> files(list.items(), keys)).orElse(null),
        environment(List.of(common, override)),
        keys.texts("profiles"),
        keys.get("remote_dir").map(StackReading::remoteDir).orElse(null),
        keys.texts("ignore"),
        HoldReading.read(List.of(common, override)),
        keys.entries("adopted").stream().collect(Collectors.toMap(Setting::key, Setting::text)),
        Set.copyOf(keys.texts("jobs")),
        keys.get("on_failure")
            .map(setting -> setting.choice(OnFailure.values()))
            .orElse(OnFailure.REVERT),
        backup(List.of(common, override)),
        UpdateRules.read(List.of(common, override)),
        keys.get("take_over").map(Setting::flag).orElse(false),
        keys.get("state").map(state -> parked(state, keys)).orElse(false),
        stackSource(own, folder, host, keys),
        stack.origin());
  }

  /** An override may move the files to its host, or away from it. */
  private static Section merged(Section common, Section override) {
    boolean away = override.get("path").or(() -> override.get("source")).isPresent();
    List<String> replaced =
        override.get("host_path").isPresent()
            ? NOT_ON_HOST
            : (away ? List.of("host_path") : List.of());
    Section keys = common.without(replaced).with(override);
    if (keys.get("host_path").isPresent()) {
      for (String key : NOT_ON_HOST) {
        keys.get(key)
            .ifPresent(setting -> {
              throw setting.fault(
                  Setting.quoted(key)
                      + " does not go with \"host_path\", which takes every file from the host.");
            });
      }
      keys.get("mode")
          .filter(mode -> mode(mode) == ModeName.UNCLOUD)
          .ifPresent(mode -> {
            throw mode.fault(
                "uc needs a stack's files on this computer, so \"host_path\" does not go with it.");
          });
    }
    return keys;
  }

  private StackSource stackSource(
      Optional<DiscoveredStack> own, Path folder, String host, Section keys) {
    Optional<Source> source = own.map(DiscoveredStack::source).or(() -> source(keys));
    SourceLocation location =
        keys.get("host_path").isPresent()
            ? new HostFolder(host, null)
            : source.map(Source::location).orElse(LocalFolder.UNNAMED);
    return new StackSource(
        source.map(Source::identity).orElse(location.describe(folder)),
        source
            .map(Source::folder)
            .orElse(location.isLocal() && folder.startsWith(base) ? base : folder),
        location,
        keys.get("overlay")
            .map(path -> path.path(base, computer))
            .or(() ->
                source.flatMap(from ->
                    Optional.ofNullable(from.overlay())
                        .map(top -> top.resolve(from.folder().relativize(folder)).normalize())))
            .orElse(null),
        keys.items("generate").stream().map(Generator::read).toList(),
        keys.texts("before_sync"),
        keys.texts("mounted_files"),
        allowCommands,
        own.map(one -> one.source().unlisted()).orElse(null));
  }

  private Optional<Source> source(Section keys) {
    return keys.get("source").map(name -> sources.get(name.oneOf("source", sources.keySet())));
  }

  /** The discovered folders that this entry adds its keys to. */
  private List<DiscoveredStack> found(Setting stack, Section keys) {
    Optional<String> named = source(keys).map(Source::name);
    // It may be one of those that a repository could not list.
    List<DiscoveredStack> unlisted =
        sources.values().stream()
            .filter(source -> source.unlisted() != null)
            .filter(source -> named.map(source.name()::equals).orElse(true))
            .limit(1)
            .map(source -> new DiscoveredStack(source, source.folder()))
            .toList();
    return discovered.getOrDefault(stack.key(), unlisted).stream()
        .filter(one -> keys.get("path").isEmpty() && keys.get("host_path").isEmpty())
        .filter(one -> named.map(one.source().name()::equals).orElse(true))
        .toList();
  }

  private Path folder(Setting stack, Section keys) {
    Setting onHost = keys.get("host_path").orElse(null);
    if (onHost != null) {
      if (!remoteDir(onHost).matches("\\P{Cntrl}*") || onHost.text().startsWith("\\")) {
        throw onHost.mustBe("an absolute path on the host, such as /srv/shop");
      }
      return HostTree.path(onHost.text());
    }
    Optional<Path> root = source(keys).map(Source::folder);
    return keys.get("path")
        .map(path -> {
          Path folder = path.path(root.orElse(base), computer);
          if (source(keys)
              .filter(from -> from.git() != null && !folder.startsWith(from.folder()))
              .isPresent()) {
            throw path.mustBe("a folder inside the repository");
          }
          return folder;
        })
        .or(() -> root)
        .orElseThrow(() ->
            stack.fault(
                "stack "
                    + Setting.quoted(stack.key())
                    + " needs \"path\": its folder, or \"host_path\": its folder on the host."));
  }

  private String project(Setting stack, Section keys) {
    Optional<Setting> own = keys.get("project");
    String name = own.map(Setting::text).orElse(stack.key());
    if (own.isEmpty() && !found(stack, keys).isEmpty()) {
      // What Compose makes of a folder's name.
      name = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_-]", "").replaceFirst("^[_-]+", "");
    }
    if (!HostDiscovery.isProjectName(name)) {
      throw own.orElse(stack)
          .fault(
              Setting.quoted(own.isEmpty() ? stack.key() : name)
                  + " is not a valid project name. Use lower-case letters, digits, - and _,"
                  + " and start with a letter or a digit.");
    }
    return name;
  }

  private List<String> files(List<Setting> written, Section keys) {
    for (Setting file : written) {
      if (file.text().startsWith("~") && keys.get("host_path").isPresent()) {
        throw file.mustBe("an absolute path on the host, or one that starts at host_path");
      }
    }
    return written.stream()
        .map(file ->
            file.text().startsWith("~") ? file.path(Path.of(""), computer).toString() : file.text())
        .toList();
  }

  private Map<String, String> environment(List<Section> layers) {
    Map<String, String> variables = new LinkedHashMap<>();
    for (Section layer : layers) {
      for (Setting variable : layer.entries("environment")) {
        if (variable.key().contains("=")) {
          throw variable.fault("write a variable as \"NAME: value\", not as \"NAME=value\".");
        }
        variables.compute(
            variable.key(),
            (name, _) ->
                variable.isNull() ? computer.environment().get(name) : variable.spelling());
      }
    }
    return Collections.unmodifiableMap(variables);
  }

  private static ModeName mode(Setting mode) {

    return mode.choice(ModeName.values());
  }

  private static boolean parked(Setting state, Section keys) {
    boolean parked = state.oneOf("state", List.of("running", "stopped")).equals("stopped");
    if (parked && keys.get("mode").map(StackReading::mode).equals(Optional.of(ModeName.UNCLOUD))) {
      throw state.fault("an Uncloud stack cannot be parked from here. Stop its services with uc.");
    }
    return parked;
  }

  private static String remoteDir(Setting folder) {
    if (!ABSOLUTE.matcher(folder.text()).lookingAt()) {
      throw folder.mustBe("an absolute path on the host, such as /srv/shop");
    }
    return folder.text();
  }

  /** A host's override adds to what is skipped. */
  private static BackupRules backup(List<Section> layers) {
    List<Section> rules =
        layers.stream()
            .flatMap(layer -> layer.get("backup").stream())
            .map(each -> Section.of(each, List.of("limit", "skip")))
            .toList();
    return new BackupRules(
        rules.reversed().stream()
            .flatMap(each -> each.get("limit").stream())
            .findFirst()
            .map(StackReading::size)
            .orElse(BackupRules.DEFAULT.limit()),
        rules.stream()
            .flatMap(each -> each.items("skip").stream())
            .map(StackReading::mountTarget)
            .distinct()
            .toList());
  }

  private static long size(Setting limit) {
    try {
      long bytes = Sizes.parse(limit.text());
      if (bytes >= 0) {
        return bytes;
      }
    } catch (SyntaxException e) {
      // Reported below, with its line.
    }
    throw limit.mustBe("a size such as 512m or 20g");
  }

  private static String mountTarget(Setting target) {
    if (!target.text().startsWith("/")) {
      throw target.mustBe("a list of paths in the container, such as /media");
    }
    return PosixPaths.clean(target.text());
  }
}
