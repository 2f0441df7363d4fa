package dev.driftline.fleet.updates;

import dev.driftline.actual.state.HostFile;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.FileReplacer;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.source.HostTree;
import dev.driftline.desired.source.OutsideSource;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.edit.FileEdit;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.fleet.scan.HostAssessor;
import dev.driftline.fleet.scan.HostScan.Verdict;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A file that may spell a stack's tag.
 *
 * @param path as the stack's loader names it
 * @param content as it was read
 * @param saving makes an edit of it into one that can be written
 */
record EditableFile(
    Id id, Kind kind, Path path, Supplier<byte[]> content, Function<FileEdit, SourceEdit> saving) {
  /**
   * The same for every stack that reads the file. {@code machine} is a host's address, or empty.
   */
  record Id(String machine, Path path) {}

  /** How the file gets into a read. */
  enum Kind {
    SOURCE,
    /** An env file that the source lacks, and the stack's folder on the host has. */
    HOST_ENV,
    WORKSPACE
  }

  /** Those that a stack was read from. Its host must have answered. */
  static List<EditableFile> of(Verdict verdict, Workspace workspace) {
    StackRead read = verdict.source().read();
    StackFiles files = read.files();
    HostAssessor assessor = Objects.requireNonNull(verdict.source().assessor());
    String host = assessor.host().address();
    Project project = read.written().orElseThrow();
    List<EditableFile> found = new ArrayList<>();
    Stream.of(
            files.envFiles().reversed().stream(),
            project.provenance().files(List.of("services")).stream().sorted(),
            project.provenance().privateValues().stream().map(use -> use.origin().file()))
        .flatMap(paths -> paths)
        .distinct()
        .filter(path -> isIn(files, path))
        .forEach(path ->
            found.add(
                new EditableFile(
                    files.isOnHost()
                        ? onHost(host, path, assessor.hostTree().stat(path))
                        : new Id("", withoutLinks(files.realPath(path))),
                    Kind.SOURCE,
                    path,
                    () -> files.tree().read(path),
                    edit -> SourceEdit.of(files, edit, verdict.secrets(), List.of()))));
    read.hostEnv()
        .forEach((name, file) -> {
          String bytes = file.bytes();
          if (bytes != null) {
            Path path = HostTree.path(name);
            found.add(
                new EditableFile(
                    onHost(host, path, file),
                    Kind.HOST_ENV,
                    path,
                    () -> bytes.getBytes(StandardCharsets.ISO_8859_1),
                    edit ->
                        SourceEdit.of(
                            edit, assessor.hostTree().writer().orElseThrow(), verdict.secrets())));
          }
        });
    Path declaring = workspace.file();
    if (declaring != null && !read.config().environment().isEmpty()) {
      found.add(
          new EditableFile(
              new Id("", declaring),
              Kind.WORKSPACE,
              declaring,
              () -> new FolderFiles().read(declaring),
              edit -> SourceEdit.of(edit, FileReplacer.LOCAL, verdict.secrets())));
    }
    return found;
  }

  private static boolean isIn(StackFiles files, Path path) {
    try {
      return files.tree().isFile(path);
    } catch (OutsideSource e) {
      return false; // a generator's output, or a file of the host
    }
  }

  private static Id onHost(String host, Path path, HostFile file) {
    return new Id(host, file.detail().isEmpty() ? path : HostTree.path(file.detail()));
  }

  /** Stacks often share an env file through links. */
  private static Path withoutLinks(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path; // in git, and so not on this computer
    }
  }
}
