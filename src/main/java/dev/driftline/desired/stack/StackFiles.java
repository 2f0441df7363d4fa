package dev.driftline.desired.stack;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.generate.Generation;
import dev.driftline.desired.git.Checkout;
import dev.driftline.desired.git.GitSource;
import dev.driftline.desired.resolve.DecryptingFiles;
import dev.driftline.desired.resolve.Sops;
import dev.driftline.desired.source.FileReplacer;
import dev.driftline.desired.source.FolderTree;
import dev.driftline.desired.source.HostFolder;
import dev.driftline.desired.source.HostTree;
import dev.driftline.desired.source.OverlaidTree;
import dev.driftline.desired.source.RestoredFiles;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.source.SourceTree;
import dev.driftline.desired.source.SuppliedFiles;
import dev.driftline.desired.source.WorkFolder;
import dev.driftline.desired.trust.Command;
import dev.driftline.desired.trust.Commands;
import dev.driftline.desired.trust.SourceCommand;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.StackSource;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first stage of a read: a stack's source, opened at one commit, with what its generators
 * printed.
 *
 * @param checkout null for a folder, and until the source is opened
 * @param files the tree as plaintext
 * @param generation null until the generators have run
 */
public record StackFiles(
    StackConfig config,
    Computer computer,
    Commands commands,
    @Nullable Checkout checkout,
    OverlaidTree tree,
    DecryptingFiles files,
    @Nullable Generation generation) {
  /** For a stack whose host is not at hand. */
  public static StackFiles of(StackConfig config, SourceFiles disk, Sops sops, Computer computer) {
    return of(config, disk, HostTree.UNREACHABLE, sops, computer);
  }

  /** Nothing is fetched, read or run yet. */
  public static StackFiles of(
      StackConfig config, SourceFiles disk, HostTree host, Sops sops, Computer computer) {
    StackSource source = config.source();
    SourceTree own = source.location().tree(source.root(), disk, host);
    // For files on a host, the host stands in for this computer's disk too.
    OverlaidTree tree =
        own.isOnHost()
            ? new OverlaidTree(own, config.folder(), null, Set.of(), own)
            : new OverlaidTree(own, config.folder(), source.overlay(), namedLocally(config), disk);
    // A secret's command stands in a compose file, and the others in the workspace.
    Predicate<SourceCommand.Purpose> allowed =
        purpose ->
            source.allowCommands() && !(own.isOnHost() && purpose == SourceCommand.Purpose.SECRET);
    return new StackFiles(
        config,
        computer,
        new Commands(source.name(), allowed, computer),
        null,
        tree,
        new DecryptingFiles(tree, sops),
        null);
  }

  /** The same stack, holding on to nothing that was read. */
  public StackFiles unopened() {
    return of(config, isOnHost() ? HostTree.UNREACHABLE : tree.disk(), files.sops(), computer);
  }

  /** False for a repository that has not been fetched, or could not be. */
  public boolean isOpen() {
    return config.source().git() == null || checkout != null;
  }

  /** Fetches a git source. */
  StackFiles opened() {
    GitSource git = config.source().git();
    return git == null || isOpen() ? this : reading(git.checkout());
  }

  StackFiles generated() {
    if (config.source().unlisted() != null) {
      throw new DriftlineException(config.source().unlisted());
    }
    if (checkout != null && !tree.isDirectory(config.folder())) {
      throw new DriftlineException(
          "Commit "
              + checkout.commit().shortId()
              + " has no folder "
              + config.source().root().relativize(config.folder())
              + ".");
    }
    return generation != null
        ? this
        : new StackFiles(
            config,
            computer,
            commands,
            checkout,
            tree,
            files,
            Generation.run(config, tree, commands, this::workFolder, computer));
  }

  /**
   * The same stack at another commit. Unless that one is {@code trusted}, no approval covers it.
   */
  public StackFiles at(Checkout other, boolean trusted) {
    StackSource source = config.source();
    Commands allowed =
        new Commands(
            trusted ? source.name() : other.commit().id(),
            trusted && source.allowCommands(),
            computer);
    return new StackFiles(config, computer, allowed, other, tree, files, null).reading(other);
  }

  /** The same files, with other variables from the workspace. */
  public StackFiles withEnvironment(Map<String, String> variables) {
    return new StackFiles(
        config.withEnvironment(variables), computer, commands, checkout, tree, files, generation);
  }

  /** The same commit and generated output, with some more files. */
  public StackFiles supplying(Map<Path, byte[]> texts) {
    SourceFiles disk = new SuppliedFiles(texts, tree.disk());
    Set<Path> named =
        Stream.concat(tree.named().stream(), texts.keySet().stream()).collect(Collectors.toSet());
    OverlaidTree more =
        new OverlaidTree(
            isLocal() ? new FolderTree(config.source().root(), disk) : tree.source(),
            config.folder(),
            tree.overlay(),
            named,
            disk);
    return new StackFiles(config, computer, commands, checkout, more, files.over(more), generation);
  }

  /** The same stack, with {@code source} in place of its folder or commit. */
  public StackFiles reading(SourceTree source, @Nullable Checkout commit) {
    OverlaidTree other =
        new OverlaidTree(source, config.folder(), tree.overlay(), tree.named(), tree.disk());
    return new StackFiles(config, computer, commands, commit, other, files.over(other), generation);
  }

  /** With this text in some of its mounted files, and the source's own in all others. */
  public StackFiles restoring(Map<Path, String> texts) {
    return texts.isEmpty() && !(tree.source() instanceof RestoredFiles)
        ? this
        : reading(new RestoredFiles(unrestored(), texts), checkout);
  }

  /**
   * At an earlier commit, if git has it. Some files come from other commits, and secret files
   * always from the latest.
   */
  public StackFiles rewound(
      @Nullable String commit, Map<Path, String> otherCommits, Set<Path> secretFiles) {
    StackFiles now = latest();
    Checkout latest = now.checkout;
    Checkout earlier = latest == null || commit == null ? null : latest.at(commit).orElse(null);
    if (latest == null || earlier == null) {
      return now;
    }
    Map<Path, Checkout> exceptions = new HashMap<>();
    otherCommits.forEach(
        (file, id) -> latest.at(id).ifPresent(other -> exceptions.put(file, other)));
    secretFiles.forEach(file -> exceptions.put(file, latest));
    return now.reading(new RewoundTree(earlier, latest, exceptions), earlier);
  }

  /** As the source is now, whatever a rollback has put in its place. */
  public StackFiles latest() {
    return unrestored() instanceof RewoundTree rewound
        ? reading(rewound.latest())
        : restoring(Map.of());
  }

  private SourceTree unrestored() {
    return tree.source() instanceof RestoredFiles restored ? restored.source() : tree.source();
  }

  private StackFiles reading(Checkout commit) {
    return reading(commit, commit);
  }

  /** Empty for a folder, and where the fetch gave nothing. */
  public Optional<Checkout> git() {
    return Optional.ofNullable(checkout);
  }

  public Generation output() {
    return generation == null ? Generation.NONE : generation;
  }

  /**
   * Where its commands run: its own folder, for git a copy of the latest commit that includes the
   * overlay, and otherwise an empty one.
   */
  public WorkFolder workFolder() {
    return latest()
        .git()
        .map(commit -> commit.scratch(config.folder(), tree.overlay()))
        .orElseGet(
            () -> isLocal() ? new WorkFolder(config.folder(), () -> {}) : WorkFolder.empty());
  }

  /** Where a file really lies: for one that the overlay supplies, there. */
  public Path realPath(Path file) {
    return suppliedLocally(file).orElse(file);
  }

  /** What writes a file at its {@link #realPath}. Empty for one in git. */
  public Optional<FileReplacer> writerOf(Path file) {
    return suppliedLocally(file).map(_ -> FileReplacer.LOCAL).or(tree::writer);
  }

  /** Disregards the texts of {@link #supplying}, which lie nowhere. */
  private Optional<Path> suppliedLocally(Path file) {
    return isOnHost()
        ? Optional.empty()
        : new OverlaidTree(
                tree.source(), config.folder(), tree.overlay(), namedLocally(config), tree.disk())
            .localPath(file);
  }

  public List<Command> beforeSync() {
    return config.source().beforeSync().stream()
        .map(line -> Command.shell(SourceCommand.Purpose.BEFORE_SYNC, line))
        .toList();
  }

  /** As for Compose, the folder of the first file, unless its containers name another. */
  public Path projectFolder() {
    return resolved(config.files()).stream()
        .filter(_ -> discovered() == null)
        .findFirst()
        .map(Path::getParent)
        .orElse(config.folder());
  }

  /** That folder as an engine that has the files could mount it. Empty for git. */
  public String ownFolder() {
    if (isOnHost()) {
      return HostTree.spelled(projectFolder());
    }
    return isLocal() ? projectFolder().toString() : "";
  }

  public boolean isLocal() {
    return config.source().location().isLocal();
  }

  public boolean isOnHost() {
    return config.source().location().isOnHost();
  }

  /** For a stack that was found on its host, the services that have containers. */
  public @Nullable Set<String> discovered() {
    return config.source().location() instanceof HostFolder folder ? folder.discovered() : null;
  }

  /** For what a sync creates, so that any computer can tell which commit was applied. */
  public Map<String, String> labels() {
    return git().map(commit -> Applied.of(commit.commit(), config).labels()).orElse(Map.of());
  }

  /** Those that interpolation reads. */
  public List<Path> envFiles() {
    List<String> named = config.envFiles();
    return named == null ? List.of(projectFolder().resolve(".env")) : resolved(named);
  }

  List<Path> resolved(List<String> names) {
    return names.stream().map(name -> config.folder().resolve(name).normalize()).toList();
  }

  /** The operator wrote these, so they may lie outside a repository. */
  private static Set<Path> namedLocally(StackConfig config) {
    return Stream.of(
            config.files(), Objects.requireNonNullElse(config.envFiles(), List.<String>of()))
        .flatMap(List::stream)
        .map(Path::of)
        .filter(Path::isAbsolute)
        .map(Path::normalize)
        .collect(Collectors.toSet());
  }
}
