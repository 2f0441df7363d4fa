package dev.driftline.desired.stack;

import dev.driftline.actual.state.HostFile;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.InputException;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.generate.Generation;
import dev.driftline.desired.generate.Shadows;
import dev.driftline.desired.git.Checkout;
import dev.driftline.desired.resolve.DecryptedValues;
import dev.driftline.desired.resolve.DecryptingFiles;
import dev.driftline.desired.resolve.HostEnvFiles;
import dev.driftline.desired.resolve.Sops;
import dev.driftline.desired.source.FolderTree;
import dev.driftline.desired.source.OverlaidTree;
import dev.driftline.desired.source.RestoredFiles;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.source.SourceTree;
import dev.driftline.desired.source.SuppliedFiles;
import dev.driftline.desired.source.WorkFolder;
import dev.driftline.desired.trust.Command;
import dev.driftline.desired.trust.Commands;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.StackSource;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.fleet.scan.BeforeSync;
import dev.driftline.fleet.scan.EnvFiles;
import dev.driftline.fleet.scan.Rollback;
import dev.driftline.mode.compose.mounts.OwnFolders;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One stack's files, generators and commands, for one host, until any of them changes. Every mode
 * loads through it.
 */
public final class StackFiles {
  private final StackConfig config;
  private final SourceFiles disk;
  private final Computer computer;
  private final Sops sops;
  private final Commands commands;
  private @Nullable Checkout checkout;
  private @Nullable Generation generation;
  private @Nullable Project loaded;
  private @Nullable Project desired;
  private @Nullable Project present;
  private @Nullable Project standIn;
  private Map<Path, String> restored = Map.of();
  private @Nullable HostPaths desiredFor;
  private @Nullable Rollback rollback;
  private @Nullable RewoundTree rewound;
  private @Nullable StackSecrets secrets;
  private @Nullable HostEnvFiles hostEnv;
  private Set<Path> supplied = Set.of();
  private Shadows shadows = Shadows.NONE;

  public StackFiles(StackConfig config, SourceFiles disk, Sops sops, Computer computer) {
    this(
        config,
        disk,
        sops,
        computer,
        new Commands(config.source().name(), config.source().allowCommands(), computer));
  }

  private StackFiles(
      StackConfig config, SourceFiles disk, Sops sops, Computer computer, Commands commands) {
    this.config = config;
    this.disk = disk;
    this.computer = computer;
    this.sops = sops;
    this.commands = commands;
  }

  /**
   * The same stack at another commit. Unless that one is {@code trusted}, no approval covers it.
   */
  public StackFiles at(Checkout other, boolean trusted) {
    StackSource source = config.source();
    StackFiles files =
        new StackFiles(
            config,
            disk,
            sops,
            computer,
            new Commands(
                trusted ? source.name() : other.commit().id(),
                trusted && source.allowCommands(),
                computer));
    files.checkout = other;
    return files;
  }

  /** The same commit and generated output, with some more files. */
  public StackFiles supplying(Map<Path, String> texts) {
    StackFiles files =
        new StackFiles(config, new SuppliedFiles(texts, disk), sops, computer, commands);
    files.supplied = texts.keySet();
    files.checkout = checkout;
    files.generation = generation;
    return files;
  }

  /**
   * The same stack in a state of its history. Its secrets are those of the last load, so no command
   * runs.
   */
  public StackFiles rolledBack(Rollback target) {
    StackFiles files = unread();
    files.checkout = rewound == null ? checkout : rewound.latest();
    files.standIn =
        files.restore(
            target,
            () ->
                present()
                    .orElseThrow(() -> new DriftlineException("The stack's files do not load.")));
    files.desired = files.standIn;
    return files;
  }

  /** The same commit, with this project in place of its own, and some mounted files changed. */
  public StackFiles standingIn(Project project, Map<Path, String> mountedFiles) {
    StackFiles files = unread();
    files.checkout = checkout;
    files.rewound = rewound;
    files.restored = mountedFiles;
    files.standIn = project;
    files.desired = project;
    return files;
  }

  /** The same stack, with nothing read yet. */
  public StackFiles unread() {
    return new StackFiles(config, disk, sops, computer, commands);
  }

  /** Whether another load would fetch, decrypt or run anything, and not just read some files. */
  public boolean isExpensiveToLoad() {
    return checkout != null
        || !generation().equals(Generation.NONE)
        || !loaded().map(project -> project.providers().isEmpty()).orElse(true)
        || !files().decrypted().isEmpty();
  }

  public StackConfig config() {
    return config;
  }

  public Computer computer() {
    return computer;
  }

  public Commands commands() {
    return commands;
  }

  /** All that the stack may read, decrypted. Throws if its source cannot be read at all. */
  public DecryptingFiles files() {
    return secrets().files();
  }

  /** Its files as they are stored, which may be ciphertext. */
  public OverlaidTree tree() {
    StackSource source = config.source();
    if (source.git() != null && checkout == null) {
      checkout = source.git().checkout();
    }
    if (source.unlisted() != null) {
      throw new DriftlineException(source.unlisted());
    }
    SourceTree own =
        checkout == null
            ? new FolderTree(source.root(), disk)
            : Objects.requireNonNullElse(rewound, checkout);
    return new OverlaidTree(
        restored.isEmpty() ? own : new RestoredFiles(own, restored),
        config.folder(),
        source.overlay(),
        namedLocally(),
        disk);
  }

  /** Where its commands run: its own folder, or for git a copy that includes the overlay. */
  public WorkFolder workFolder() {
    return Optional.ofNullable(rewound == null ? checkout : rewound.latest())
        .map(git -> git.scratch(config.folder(), config.source().overlay()))
        .orElse(new WorkFolder(config.folder(), () -> {}));
  }

  /** With its secrets resolved. Throws unless its {@code before_sync} commands are approved too. */
  public Project load(HostPaths hostPaths) {
    return load(hostPaths, null);
  }

  /** {@code host} reads the env files that only the stack's folder there has. */
  public Project load(HostPaths hostPaths, @Nullable Function<String, HostFile> host) {
    if (standIn != null) {
      return standIn;
    }
    if (desired != null && rollback == null && hostPaths.equals(desiredFor)) {
      return desired;
    }
    // Noted first, so that the operator is asked about them along with any other command.
    List<Command> waiting =
        new BeforeSync(this)
            .commands().stream().filter(command -> !commands.mayRun(command)).toList();
    Supplier<Project> loading =
        () -> {
          present =
              secrets()
                  .resolve(
                      assemble(hostPaths, host),
                      fromTheHost().stream()
                          .map(HostFile::bytes)
                          .filter(Objects::nonNull)
                          .toList());
          return present;
        };
    Project project = rollback == null ? loading.get() : restore(rollback, loading);
    desired = project;
    commands.require(waiting);
    desiredFor = hostPaths;
    return project;
  }

  /** From now on, an entry of the history stands in for the files. */
  public void returnTo(@Nullable Rollback target) {
    rollback = target;
  }

  /** The last load, as it is deployed. */
  public Optional<Project> desired() {
    return Optional.ofNullable(desired);
  }

  /** The last load of the files themselves, also where an entry stands in for them. */
  public Optional<Project> present() {
    return Optional.ofNullable(present);
  }

  public Optional<Rollback> rollback() {
    return Optional.ofNullable(rollback);
  }

  /** Secrets come from the latest commit, and all other files then from the entry's. */
  private Project restore(Rollback target, Supplier<Project> loading) {
    rewind(null, Map.of());
    Project project = target.restore(loading);
    loaded = null; // its lines and commits say nothing about the entry
    rewind(checkout == null ? null : target.rewind(checkout), target.point().mountedFiles());
    return project;
  }

  private void rewind(@Nullable RewoundTree to, Map<Path, String> mountedFiles) {
    if (!mountedFiles.equals(restored)) {
      restored = mountedFiles;
      secrets = null;
    }
    if (to != null || rewound != null) {
      rewound = to;
      checkout = to == null ? null : to.earlier();
      secrets = null; // it reads from the tree
    }
  }

  /** Teaches what only the source knows, which is all there is of a stack that does not load. */
  public void teach(Secrets known) {
    config.environment().forEach(known::learn);
    loaded().ifPresent(known::learn);
    Optional.ofNullable(secrets).ifPresent(read -> read.teach(known));
  }

  /** {@code local} is whether the host is this computer. */
  public OwnFolders ownFolders(boolean local) {
    StackSource source = config.source();
    Optional<Path> repository =
        Optional.ofNullable(source.git()).flatMap(git -> git.remote().folder());
    return new OwnFolders(
        local, Stream.concat(repository.stream(), Stream.ofNullable(source.overlay())).toList());
  }

  private StackSecrets secrets() {
    if (secrets == null) {
      secrets = new StackSecrets(this, sops);
    }
    return secrets;
  }

  /** By path, the env files that were looked for on the host. */
  public Map<String, HostFile> hostEnvFiles() {
    return hostEnv == null ? Map.of() : hostEnv.asked();
  }

  private List<HostFile> fromTheHost() {
    return hostEnvFiles().values().stream().filter(HostFile::exists).toList();
  }

  private Project withHostEnv(HostPaths hostPaths, @Nullable Function<String, HostFile> host) {
    Supplier<Project> loading =
        () -> load(resolved(config.files()), generation().documents(), hostPaths);
    hostEnv = null;
    if (host == null
        || !(hostPaths instanceof HostPaths.Elsewhere(String folder, String _))
        || folder == null) {
      return loading.get();
    }
    if (folder.equals(projectFolder().toString())) {
      // It was probably deployed from this computer, so the host is asked only if something is
      // missing.
      try {
        Project project = loading.get();
        if (!EnvFiles.wantsMore(project)) {
          return project;
        }
      } catch (DriftlineException expected) {
        // The next load says why, if it fails too.
      }
    }
    hostEnv = new HostEnvFiles(files(), config.source().root(), projectFolder(), folder, host);
    return loading.get();
  }

  private Project assemble(HostPaths hostPaths, @Nullable Function<String, HostFile> host) {
    OverlaidTree tree = tree();
    if (checkout != null && !tree.isDirectory(config.folder())) {
      throw new DriftlineException(
          "Commit "
              + checkout.commit().shortId()
              + " has no folder "
              + config.source().root().relativize(config.folder())
              + ".");
    }
    if (generation == null) {
      generation = Generation.run(config, tree, commands, this::workFolder, computer);
    }
    Project project = DecryptedValues.mark(withHostEnv(hostPaths, host), files());
    shadows =
        Shadows.of(
            generation,
            config.folder(),
            tree,
            project,
            file -> load(List.of(file), List.of(), hostPaths));
    loaded = project;
    Set<String> notOrphans = new HashSet<>(project.inactiveServices());
    notOrphans.addAll(shadows.services());
    return new Project(
        project.name(),
        project.directory(),
        project.files(),
        project.envFiles(),
        checkout == null ? project.model() : new BuildPaths(checkout, tree, project).relocated(),
        notOrphans,
        project.inactiveResources(),
        project.variables(),
        project.provenance(),
        project.warnings(),
        project.providers(),
        project.secretUses());
  }

  /** As for Compose, the folder of the first file. */
  public Path projectFolder() {
    return resolved(config.files()).stream()
        .findFirst()
        .map(Path::getParent)
        .orElse(config.folder());
  }

  /** Whether its folder is a real one, which a local engine can mount from. */
  public boolean isLocal() {
    return config.source().git() == null;
  }

  /** For what a sync creates, so that any computer can tell which commit was applied. */
  public Map<String, String> labels() {
    return checkout().map(git -> Applied.of(git.commit(), config).labels()).orElse(Map.of());
  }

  /** Empty for a folder, and until a file has been asked for. */
  public Optional<Checkout> checkout() {
    return Optional.ofNullable(checkout);
  }

  /** The last load, as the files spell it. */
  public Optional<Project> loaded() {
    return Optional.ofNullable(loaded);
  }

  public Generation generation() {
    return generation == null ? Generation.NONE : generation;
  }

  public Shadows shadows() {
    return shadows;
  }

  /** Whether anything besides its source may decide a value. */
  public boolean readsLocalFiles() {
    return config.source().overlay() != null
        || !config.environment().isEmpty()
        || !namedLocally().isEmpty()
        || !fromTheHost().isEmpty();
  }

  private Project load(
      List<Path> plain, List<LoadRequest.Generated> generated, HostPaths hostPaths) {
    LoadRequest request =
        new LoadRequest(
            config.folder(),
            false,
            config.project(),
            plain,
            generated,
            config.envFiles() == null ? null : envFiles(),
            config.environment(),
            config.profiles(),
            hostPaths);
    SourceFiles files = hostEnv == null ? files() : hostEnv;
    try {
      return config.mode() == StackConfig.Mode.SWARM
          ? ComposeLoader.loadStack(request, files)
          : ComposeLoader.load(request, files);
    } catch (InputException e) {
      throw generation().explain(e);
    }
  }

  /** Those that interpolation reads. */
  public List<Path> envFiles() {
    List<String> named = config.envFiles();
    return named == null ? List.of(projectFolder().resolve(".env")) : resolved(named);
  }

  /** The operator wrote these, so they may lie outside a repository. */
  private Set<Path> namedLocally() {
    Stream<Path> named =
        Stream.of(config.files(), Objects.requireNonNullElse(config.envFiles(), List.<String>of()))
            .flatMap(List::stream)
            .map(Path::of)
            .filter(Path::isAbsolute)
            .map(Path::normalize);
    return Stream.concat(named, supplied.stream()).collect(Collectors.toSet());
  }

  private List<Path> resolved(List<String> names) {
    return names.stream().map(name -> config.folder().resolve(name).normalize()).toList();
  }
}
