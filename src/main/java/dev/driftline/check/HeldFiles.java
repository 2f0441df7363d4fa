package dev.driftline.check;

import dev.driftline.report.Finding;
import dev.driftline.translate.DesiredService;
import dev.driftline.translate.FileReference;
import java.util.List;
import java.util.stream.Stream;

/**
 * The mounted files of one stack that are compared and delivered.
 *
 * @param remarks on those that cannot be
 */
public record HeldFiles(List<HeldFile> files, List<Finding> remarks) {
  public List<HeldFile> of(String service) {
    return files.stream().filter(file -> file.service().equals(service)).toList();
  }

  /** Where a service's container has a secret file, whether or not the source holds it. */
  public Stream<String> secretPaths(DesiredService service) {
    return Stream.concat(
        FileReference.of(service.definition()).stream()
            .filter(file -> file.section().equals("secrets"))
            .map(FileReference::target),
        of(service.name()).stream().filter(HeldFile::secret).map(HeldFile::path));
  }
}
