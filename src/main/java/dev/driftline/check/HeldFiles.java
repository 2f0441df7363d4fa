package dev.driftline.check;

import dev.driftline.report.Finding;
import java.util.List;

/**
 * The mounted files of one stack that are compared and delivered.
 *
 * @param remarks on those that cannot be
 */
public record HeldFiles(List<HeldFile> files, List<Finding> remarks) {
  public List<HeldFile> of(String service) {
    return files.stream().filter(file -> file.service().equals(service)).toList();
  }
}
