package dev.driftline.desired.git;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.source.ForwardingFiles;
import dev.driftline.desired.source.GitInclude;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.source.SourceTree;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** This computer's files, with the repositories that one stack's compose files include. */
public final class IncludingFiles implements ForwardingFiles {
  private final SourceFiles disk;
  private final Repositories repositories;
  private final Map<Path, SourceTree> included = new ConcurrentHashMap<>();

  public IncludingFiles(SourceFiles disk, Repositories repositories) {
    this.disk = disk;
    this.repositories = repositories;
  }

  @Override
  public SourceFiles source() {
    return disk;
  }

  @Override
  public Path include(GitInclude repository) {
    Computer computer = repositories.computer();
    Remote remote =
        Remote.of(repository.url(), computer.workingDirectory(), computer)
            .orElseThrow(() -> new DriftlineException("It is not an address that can be fetched."));
    GitSource source =
        new GitSource(
            repository.name(remote.address()), remote, repository.ref(), false, repositories);
    included.put(source.root(), source.checkout());
    return source.root();
  }

  @Override
  public Map<Path, SourceTree> included() {
    return Collections.unmodifiableMap(included);
  }
}
