package dev.driftline.resolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.check.HeldFile;
import dev.driftline.check.HeldFiles;
import dev.driftline.check.ReplacedFile;
import dev.driftline.compose.Project;
import dev.driftline.compose.SecretProvider;
import dev.driftline.live.Container;
import dev.driftline.live.Inventory;
import dev.driftline.model.Ignores;
import dev.driftline.model.Json;
import dev.driftline.model.Origin;
import dev.driftline.model.Slashes;
import dev.driftline.report.FieldComparison;
import dev.driftline.report.Finding;
import dev.driftline.report.Kind;
import dev.driftline.source.OutsideSource;
import dev.driftline.source.SourceTree;
import dev.driftline.translate.FileReference;
import dev.driftline.workspace.StackConfig;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the mounted files that a stack's source holds. */
public final class HeldFileSearch {
  private static final int MOST_IN_A_MOUNT = 500;

  /** These only keep a data folder in git, and a database refuses a folder that is not empty. */
  private static final Set<String> PLACEHOLDERS = Set.of(".gitkeep", ".keep", ".gitignore");

  private final Project project;
  private final StackConfig config;
  private final SourceTree tree;
  private final DecryptingFiles files;
  private final OwnFolders own;
  private final List<Container> members;
  private final List<Bind> binds;
  private final List<HeldFile> found = new ArrayList<>();
  private final List<Finding> remarks = new ArrayList<>();

  public HeldFileSearch(
      Project project,
      StackConfig config,
      SourceTree tree,
      DecryptingFiles files,
      OwnFolders own,
      List<Container> members) {
    this.project = project;
    this.config = config;
    this.tree = tree;
    this.files = files;
    this.own = own;
    this.members = members;
    this.binds = Bind.in(project);
  }

  public HeldFiles on(Inventory host) {
    if (!binds.isEmpty()) {
      Writers writers = new Writers(binds, host, config.project());
      for (Bind bind : binds) {
        Path desk = bind.desk();
        if (desk != null) {
          search(bind, desk, writers);
        }
      }
    }
    for (String name : config.source().mountedFiles()) {
      if (filesAt(config.folder().resolve(name).normalize()).isEmpty()) {
        remarks.add(
            Finding.warning(
                    Kind.SOURCE,
                    config.origin()
                        + ": mounted_files names "
                        + name
                        + ", where the source has no file.")
                .at(config.origin()));
      }
    }
    return new HeldFiles(List.copyOf(found), List.copyOf(remarks));
  }

  private void search(Bind bind, Path desk, Writers writers) {
    Set<Path> held = held(bind, desk);
    boolean itself = own.local() && own.isSourceItself(bind);
    if (itself && (held.contains(desk) || !writers.mayWrite(bind.source(), bind))) {
      noteReplaced(bind, desk.toFile());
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
                  + desk.getFileName()
                  + "."));
    }
    for (Path file : held) {
      String below = file.equals(desk) ? "" : "/" + Slashes.relative(desk, file);
      if (isCovered(bind, bind.target() + below)) {
        continue;
      }
      Optional<byte[]> bytes = files.peek(file);
      if (files.decrypted().containsKey(file) && own.mayHold(bind)) {
        throw InlinedFiles.needsAFolder(file, bind.origin(project), "its whole folder is mounted");
      }
      if (itself) {
        continue;
      }
      if (bytes.isPresent()) {
        found.add(heldFile(bind, file, below, bytes.get(), writers));
      } else {
        remark(
            bind,
            Finding.warning(
                Kind.CHANGED,
                "%s is neither compared nor delivered: it cannot be read, is in Git LFS, or is over %d MiB."
                    .formatted(file.getFileName(), DecryptingFiles.LARGEST_MIB)));
      }
    }
  }

  /** The source's own file is mounted, so only its time can tell that a container is behind. */
  private void noteReplaced(Bind bind, File file) {
    if (file.isFile() && !isIgnored(bind, bind.field(bind.target()) + FieldComparison.CONTENT)) {
      Instant modified = Instant.ofEpochMilli(file.lastModified());
      containers(bind)
          .filter(container ->
              container.mounts().findValuesAsText("Destination").contains(bind.target()))
          .flatMap(container -> ReplacedFile.note(container, bind.source(), modified).stream())
          .forEach(note -> remark(bind, note));
    }
  }

  private Stream<Container> containers(Bind bind) {
    return members.stream().filter(container -> container.service().equals(bind.service()));
  }

  private boolean isIgnored(Bind bind, String field) {
    Ignores ignores = config.ignores();
    return ignores.covers(bind.service(), field)
        || ignores.covers(bind.service(), bind.field(bind.target()));
  }

  private HeldFile heldFile(Bind bind, Path file, String below, byte[] bytes, Writers writers) {
    String hostPath = bind.source() + below;
    String field = bind.field(bind.target() + below) + FieldComparison.CONTENT;
    HeldFile.Access access;
    if (isIgnored(bind, field)) {
      access = HeldFile.Access.IGNORED;
    } else if (own.local() && own.mayHold(bind)) {
      access = HeldFile.Access.CHECKOUT;
    } else {
      access =
          writers.mayWrite(hostPath, bind) ? HeldFile.Access.WRITABLE : HeldFile.Access.READ_ONLY;
    }
    boolean secret =
        files.decrypted().containsKey(file)
            || binds.stream()
                .anyMatch(other ->
                    other.section().equals("secrets") && Bind.within(hostPath, other.source()))
            || project.providers().values().stream()
                .anyMatch(provider ->
                    provider instanceof SecretProvider.FromFile from
                        && from.base().resolve(from.written()).normalize().equals(file));
    return new HeldFile(
        bind.service(),
        field,
        bind.field(bind.target()),
        bind.source(),
        hostPath,
        bind.target() + below,
        new String(bytes, StandardCharsets.ISO_8859_1),
        tree.isExecutable(file),
        secret,
        access,
        content -> tree.everHeld(file, content),
        new Origin(file, 0));
  }

  /** What git tracks, what the workspace names, and the files of configs and secrets. */
  private Set<Path> held(Bind bind, Path desk) {
    Set<Path> held = new TreeSet<>();
    if (!bind.isVolume()) {
      held.addAll(filesAt(desk));
    } else if (tree.versioned()) {
      held.addAll(tree.filesUnder(desk));
    }
    for (String name : config.source().mountedFiles()) {
      Path named = config.folder().resolve(name).normalize();
      if (named.startsWith(desk) || desk.startsWith(named)) {
        held.addAll(filesAt(named.startsWith(desk) ? named : desk));
      }
    }
    held.removeIf(
        file -> !file.equals(desk) && PLACEHOLDERS.contains(String.valueOf(file.getFileName())));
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
    JsonNode service = project.service(bind.service());
    return Stream.of(
            service.path("volumes").valueStream().map(volume -> volume.path("target").asText()),
            FileReference.of(service).stream().map(FileReference::target),
            Json.strings(service.path("tmpfs")).stream()
                .map(tmpfs -> tmpfs.replaceFirst(":.*", "")))
        .flatMap(targets -> targets)
        .anyMatch(target -> target.length() > bind.target().length() && Bind.within(path, target));
  }

  private void remark(Bind bind, Finding finding) {
    remarks.add(finding.forService(bind.service()).at(bind.origin(project)));
  }
}
