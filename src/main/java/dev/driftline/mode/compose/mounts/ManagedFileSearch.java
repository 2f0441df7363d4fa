package dev.driftline.mode.compose.mounts;

import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.Ignores;
import dev.driftline.base.InputException;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.base.Slashes;
import dev.driftline.base.Utf8;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.SecretProvider;
import dev.driftline.desired.compose.syntax.PosixPaths;
import dev.driftline.desired.resolve.DecryptingFiles;
import dev.driftline.desired.source.GitInclude;
import dev.driftline.desired.source.HostTree;
import dev.driftline.desired.source.OutsideSource;
import dev.driftline.desired.source.OverlaidTree;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.mode.compose.check.DeclaredBind;
import dev.driftline.mode.compose.check.ManagedFile;
import dev.driftline.mode.compose.check.ManagedFiles;
import dev.driftline.mode.compose.check.MountedFile;
import dev.driftline.mode.compose.translate.FileReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the mounted files that a stack's source holds. */
public final class ManagedFileSearch {
  private static final int MOST_IN_A_MOUNT = 500;

  /** These only keep a data folder in git, and a database refuses a folder that is not empty. */
  private static final Set<String> PLACEHOLDERS = Set.of(".gitkeep", ".keep", ".gitignore");

  private final Project project;
  private final StackConfig config;
  private final OverlaidTree tree;
  private final DecryptingFiles files;
  private final OwnFolders own;
  private final String workingDir;
  private final BiPredicate<String, String> holdsSecret;
  private final List<DeclaredBind> declared = new ArrayList<>();
  private final List<Bind> binds;
  private final List<ManagedFile> found = new ArrayList<>();
  private final List<Finding> notes = new ArrayList<>();

  /** {@code holdsSecret} judges a file by its path and its text. */
  public ManagedFileSearch(
      Project project,
      StackFiles source,
      OwnFolders own,
      String workingDir,
      BiPredicate<String, String> holdsSecret) {
    this.project = project;
    this.config = source.config();
    this.tree = source.tree();
    this.files = source.files();
    this.own = own;
    this.workingDir = workingDir;
    this.holdsSecret = holdsSecret;
    List<Bind> written = Bind.in(project);
    this.binds =
        project
            .services()
            .propertyStream()
            .flatMap(service -> Bind.of(service.getKey(), written, project).stream())
            .toList();
  }

  public ManagedFiles on(Inventory host) {
    if (!binds.isEmpty()) {
      Writers writers = new Writers(binds, host, config.project());
      for (Bind bind : binds) {
        Path local = bind.local();
        Set<Path> held = new TreeSet<>(local == null ? Set.of() : held(bind, local));
        SmallFolder folder =
            local != null
                    && !tree.treeOf(local).versioned()
                    && bind.readOnly()
                    && !writers.mayCreate(bind)
                    && typeOf(local) == HostFile.Type.FOLDER
                ? SmallFolder.of(local, MOST_IN_A_MOUNT)
                : SmallFolder.NONE;
        Set<Path> unnamed =
            folder.files().stream()
                .filter(file -> !held.contains(file))
                .collect(Collectors.toSet());
        // A heavier folder holds media, which is neither read nor sent.
        if (!own.mayHold(bind) && folder.bytes() <= DecryptingFiles.LARGEST_MIB << 20) {
          held.addAll(unnamed);
        }
        declared.add(declare(bind, held, unnamed, writers));
        if (local != null) {
          search(bind, local, held, unnamed, writers);
        }
      }
    }
    for (String name : config.source().mountedFiles()) {
      if (filesAt(config.folder().resolve(name).normalize()).isEmpty()) {
        notes.add(
            Finding.warning(
                    Kind.SOURCE,
                    config.origin()
                        + ": mounted_files names "
                        + name
                        + ", where the source has no file.")
                .at(config.origin()));
      }
    }
    return new ManagedFiles(
        List.copyOf(found),
        List.copyOf(declared),
        List.copyOf(notes),
        file -> file.secret() || holdsSecret.test(file.path(), file.bytes()));
  }

  /** {@code unnamed} are the files that only a look into a {@link SmallFolder} found. */
  private DeclaredBind declare(Bind bind, Set<Path> held, Set<Path> unnamed, Writers writers) {
    Path local = bind.local();
    List<DeclaredBind.Watched> watched = new ArrayList<>();
    watched.add(
        new DeclaredBind.Watched(
            bind.source(),
            writers.isLikelyToWrite(bind, workingDir),
            true,
            () -> local != null && held.contains(local) ? tree.changedAt(local) : Instant.EPOCH));
    Set<Path> inside = new TreeSet<>(held.size() > MOST_IN_A_MOUNT ? Set.of() : held);
    inside.addAll(unnamed);
    for (Path file : inside) {
      String below = below(Objects.requireNonNull(local), file);
      boolean evenIfNew = !unnamed.contains(file) || SmallFolder.isConfiguration(file);
      watch(bind, below, evenIfNew, () -> tree.changedAt(file), writers).ifPresent(watched::add);
    }
    for (Path file : inHostFolder(bind, writers)) {
      String below = below(HostTree.path(bind.source()), file);
      watch(bind, below, SmallFolder.isConfiguration(file), () -> Instant.EPOCH, writers)
          .ifPresent(watched::add);
    }
    return new DeclaredBind(
        bind.service(),
        bind.field(bind.target()),
        bind.source(),
        PosixPaths.clean(bind.target()),
        bind.readOnly(),
        writers.mayCreate(bind),
        local == null || (own.isSourceItself(bind) && own.local())
            ? HostFile.Type.ABSENT
            : typeOf(local),
        watched,
        bind.origin(project));
  }

  /** Empty for the mount itself, and for a file in it that is hidden or ignored. */
  private Optional<DeclaredBind.Watched> watch(
      Bind bind, String below, boolean evenIfNew, Supplier<Instant> changedAt, Writers writers) {
    String target = bind.target() + below;
    if (below.isEmpty()
        || isCovered(bind, target)
        || isIgnored(bind, bind.field(target) + FieldComparison.CONTENT)) {
      return Optional.empty();
    }
    String source = bind.source() + below;
    return Optional.of(
        new DeclaredBind.Watched(source, writers.mayWrite(source, bind), evenIfNew, changedAt));
  }

  /** For a stack whose files lie on the host: those in a folder of its own that it only reads. */
  private List<Path> inHostFolder(Bind bind, Writers writers) {
    return tree.isOnHost()
            && bind.isVolume()
            && bind.readOnly()
            && Slashes.within(bind.source(), workingDir)
            && !writers.mayCreate(bind)
        ? tree.filesUnder(HostTree.path(bind.source()))
        : List.of();
  }

  private HostFile.Type typeOf(Path path) {
    try {
      return tree.isDirectory(path)
          ? HostFile.Type.FOLDER
          : (tree.isFile(path) ? HostFile.Type.FILE : HostFile.Type.ABSENT);
    } catch (OutsideSource e) {
      return HostFile.Type.ABSENT;
    }
  }

  private static String below(Path mount, Path file) {
    return file.equals(mount) ? "" : "/" + Slashes.relative(mount, file);
  }

  private void search(Bind bind, Path local, Set<Path> held, Set<Path> unnamed, Writers writers) {
    boolean itself = own.local() && own.isSourceItself(bind);
    if (itself && !tree.overlaidUnder(local).isEmpty()) {
      throw new InputException(
          bind.origin(project),
          "the overlay has files for "
              + bind.target()
              + ", and a sync never writes into the stack's own folder. Set remote_dir to a folder where it can deliver them.");
    }
    if (held.size() > MOST_IN_A_MOUNT) {
      if (!itself) {
        remark(
            bind,
            Finding.warning(
                Kind.CHANGED,
                "The files under %s are neither compared nor delivered: there are more than the limit of %d."
                    .formatted(bind.target(), MOST_IN_A_MOUNT)));
      }
      return;
    }
    if (held.isEmpty() && !bind.isVolume() && !itself) {
      remark(
          bind,
          Finding.note(
              Kind.CHANGED,
              "The content of "
                  + bind.target()
                  + " was not compared: the source does not hold "
                  + local.getFileName()
                  + "."));
    }
    for (Path file : held) {
      String below = below(local, file);
      if (isCovered(bind, bind.target() + below)) {
        continue;
      }
      Optional<byte[]> bytes = files.peek(file);
      boolean includedIntoOwn =
          GitInclude.rootOf(file).isPresent() && Path.of(workingDir).startsWith(config.folder());
      if (files.decrypted().containsKey(file) && (own.mayHold(bind) || includedIntoOwn)) {
        throw InlinedFiles.needsAFolder(file, bind.origin(project), "its whole folder is mounted");
      }
      if (itself) {
        continue;
      }
      if (bytes.isPresent()) {
        found.add(managedFile(bind, file, below, bytes.get(), unnamed.contains(file), writers));
      } else {
        remark(
            bind,
            Finding.warning(
                Kind.CHANGED,
                "%s is neither compared nor delivered: it cannot be read, is in Git LFS, or is over %d MiB."
                    .formatted(file.getFileName(), DecryptingFiles.LARGEST_MIB)));
      }
    }
    List<Path> removed =
        tree.removedUnder(local).stream()
            .filter(file ->
                !isPlaceholder(file) && !isCovered(bind, bind.target() + below(local, file)))
            .toList();
    if (removed.size() > MOST_IN_A_MOUNT) {
      remark(
          bind,
          Finding.note(
              Kind.ORPHAN,
              "Files under %s that the source has deleted are not looked for: there are more than the limit of %d."
                  .formatted(bind.target(), MOST_IN_A_MOUNT)));
    } else {
      removed.forEach(
          file -> found.add(managedFile(bind, file, below(local, file), null, false, writers)));
    }
  }

  /**
   * Text that an undo can put back. A program on the host may have written anything else, such as a
   * certificate.
   */
  private boolean isPlainSetting(String path, byte[] content) {
    return content.length <= MountedFile.LONGEST_SHOWN
        && Utf8.text(content)
            .filter(text -> !text.contains("-----BEGIN ") && !holdsSecret.test(path, text))
            .isPresent();
  }

  private static boolean isPlaceholder(Path file) {
    return PLACEHOLDERS.contains(String.valueOf(file.getFileName()));
  }

  private boolean isIgnored(Bind bind, String field) {
    Ignores ignores = config.ignores();
    return Stream.of(bind.service(), bind.owner())
        .anyMatch(service ->
            ignores.covers(service, field) || ignores.covers(service, bind.field(bind.target())));
  }

  /** {@code bytes} is null for a file that the source has deleted. */
  private ManagedFile managedFile(
      Bind bind,
      Path file,
      String below,
      byte @Nullable [] bytes,
      boolean unnamed,
      Writers writers) {
    String hostPath = bind.source() + below;
    String field = bind.field(bind.target() + below) + FieldComparison.CONTENT;
    ManagedFile.Access access;
    if (isIgnored(bind, field)) {
      access = ManagedFile.Access.IGNORED;
    } else if (own.local() && own.mayHold(bind)) {
      access = ManagedFile.Access.CHECKOUT;
    } else if (unnamed) {
      access = ManagedFile.Access.UNNAMED;
    } else {
      access =
          writers.mayWrite(hostPath, bind)
              ? ManagedFile.Access.WRITABLE
              : ManagedFile.Access.READ_ONLY;
    }
    boolean secret =
        bytes == null
            || tree.localPath(file).isPresent()
            || files.decrypted().containsKey(file)
            || binds.stream()
                .anyMatch(other ->
                    other.section().equals("secrets") && Slashes.within(hostPath, other.source()))
            || project.providers().values().stream()
                .anyMatch(provider ->
                    provider instanceof SecretProvider.FromFile from
                        && from.base().resolve(from.written()).normalize().equals(file));
    return new ManagedFile(
        bind.service(),
        field,
        bind.field(bind.target()),
        bind.source(),
        hostPath,
        bind.target() + below,
        bytes == null ? "" : new String(bytes, StandardCharsets.ISO_8859_1),
        bytes == null,
        tree.isExecutable(file),
        secret,
        access,
        content -> tree.everHeld(file, content) || (unnamed && isPlainSetting(hostPath, content)),
        new Origin(file, 0));
  }

  /** What git tracks, what the overlay adds, what the workspace names, and each read-only file. */
  private Set<Path> held(Bind bind, Path local) {
    Set<Path> held = new TreeSet<>();
    if (!bind.isVolume()) {
      held.addAll(filesAt(local));
    } else if (tree.treeOf(local).versioned()) {
      held.addAll(tree.filesUnder(local));
    } else if (bind.readOnly() && typeOf(local) == HostFile.Type.FILE) {
      held.add(local);
    }
    held.addAll(tree.overlaidUnder(local));
    for (String name : config.source().mountedFiles()) {
      Path named = config.folder().resolve(name).normalize();
      if (named.startsWith(local) || local.startsWith(named)) {
        held.addAll(filesAt(named.startsWith(local) ? named : local));
      }
    }
    held.removeIf(file -> !file.equals(local) && isPlaceholder(file));
    return held;
  }

  private List<Path> filesAt(Path path) {
    try {
      return tree.isFile(path) ? List.of(path) : tree.filesUnder(path);
    } catch (OutsideSource e) {
      return List.of();
    }
  }

  /** Whether a deeper mount hides the file from the service. */
  private boolean isCovered(Bind bind, String path) {
    return Stream.of(bind.service(), bind.owner())
        .distinct()
        .map(project::service)
        .flatMap(service ->
            Stream.of(
                service.path("volumes").valueStream().map(volume -> volume.path("target").asText()),
                FileReference.of(service).stream().map(FileReference::target),
                Json.strings(service.path("tmpfs")).stream()
                    .map(tmpfs -> tmpfs.replaceFirst(":.*", ""))))
        .flatMap(targets -> targets)
        .anyMatch(
            target -> target.length() > bind.target().length() && Slashes.within(path, target));
  }

  private void remark(Bind bind, Finding finding) {
    notes.add(finding.forService(bind.service()).at(bind.origin(project)));
  }
}
