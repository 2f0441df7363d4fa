package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.BindMount;
import dev.driftline.drift.report.Finding;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.FileReference;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The mounted files of one stack that are compared and delivered.
 *
 * @param binds all that its services mount from the host, held or not
 * @param notes on those that cannot be
 * @param holdsSecret whether a file is secret, or has a password or a key in it
 */
public record ManagedFiles(
    List<ManagedFile> files,
    List<DeclaredBind> binds,
    List<Finding> notes,
    Predicate<ManagedFile> holdsSecret) {
  /**
   * Equal for the same files and binds. It leaves out the functions, which ask the source's
   * history.
   */
  public Object comparable() {
    return List.of(
        files.stream().map(ManagedFile::comparable).toList(),
        binds.stream().map(DeclaredBind::comparable).toList(),
        notes);
  }

  List<DeclaredBind> bindsOf(String service) {
    return binds.stream().filter(bind -> bind.service().equals(service)).toList();
  }

  /** The paths of the host whose times or presence matter. */
  public Stream<String> hostPaths() {
    return binds.stream()
        .flatMap(bind ->
            Stream.concat(
                Stream.of(bind.source()),
                bind.watched().stream().map(DeclaredBind.Watched::hostPath)))
        .filter(BindMount::isOnDisk);
  }

  public List<ManagedFile> of(String service) {
    return files.stream().filter(file -> file.service().equals(service)).toList();
  }

  /** Where a service's container has a secret file, whether or not the source holds it. */
  public Stream<String> secretPaths(DesiredService service) {
    return Stream.concat(
        FileReference.of(service.definition()).stream()
            .filter(file -> file.section().equals("secrets"))
            .map(FileReference::target),
        of(service.name()).stream().filter(ManagedFile::secret).map(ManagedFile::path));
  }
}
