package dev.driftline.fleet.scan;

import dev.driftline.actual.read.HostReader;
import dev.driftline.actual.state.HostDisk;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.source.HostTree;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.desired.stack.StackReader;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.mode.Modes;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.LoadedStack;
import dev.driftline.mode.api.Mode;
import dev.driftline.mode.api.ScannedHost;
import dev.driftline.mode.api.UnknownAssessment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One read of a host, against which any stack's files can be assessed: the present ones, an earlier
 * commit's, or an edit that is not saved yet.
 *
 * @param rollback stands in for the files of the scan's stack
 */
public record HostAssessor(
    Host host,
    HostReader reader,
    ScannedHost scanned,
    Function<String, HostFile> envFiles,
    HostTree hostTree,
    @Nullable Rollback rollback) {
  public StackReader readerFor(StackConfig stack) {
    return readerFor(stack, Modes.of(stack).dialect());
  }

  StackReader readerFor(StackConfig stack, ComposeLoader.Dialect loader) {
    Mode mode = Modes.of(stack);
    return new StackReader(
        loader,
        (files, project) -> mode.hostPaths(files, project, scanned),
        envFiles,
        scanned.inventory().local());
  }

  /** Not masked. Throws if the files do not load. */
  public StackReport judge(StackFiles files) {
    return assess(readerFor(files.config()).read(files)).report();
  }

  /**
   * The verdict that an unsaved edit would get. {@code hidden} are secrets that it may have moved.
   */
  public HostScan.Verdict tryOut(StackFiles files, List<String> hidden) {
    StackRead read = readerFor(files.config()).read(files);
    Assessment assessment;
    try {
      assessment = assess(read);
    } catch (DriftlineException e) {
      assessment =
          Modes.of(files.config())
              .unknown(files.config(), UnknownAssessment.cause(files.config(), e), scanned);
    }
    // With no assessor, git's history does not take the edit for a commit that was applied.
    SourceFindings source = new SourceFindings(read, files.git().isPresent() ? null : this);
    Secrets secrets = HostScan.Verdict.taught(assessment, source, scanned.names());
    hidden.forEach(secrets::learn);
    return HostScan.Verdict.of(assessment, source, secrets);
  }

  public Assessment assess(StackRead read) {
    LoadedStack stack = Modes.of(read.config()).translate(read, scanned);
    return stack.assess(live(List.of(stack), Set.of()), scanned, false);
  }

  /** The host, with all that these stacks call for. */
  LiveHost live(List<LoadedStack> stacks, Set<String> morePaths) {
    Map<String, Image> images = new HashMap<>(scanned.running().images());
    images.putAll(
        reader.images(stacks.stream().flatMap(LoadedStack::images).collect(Collectors.toSet())));
    HostDisk disk =
        reader.disk(
            stacks.stream()
                .filter(stack -> Modes.of(stack.config()).makesContainers())
                .flatMap(stack -> stack.containers().stream())
                .toList(),
            Stream.concat(morePaths.stream(), stacks.stream().flatMap(LoadedStack::hostPaths))
                .collect(Collectors.toSet()));
    return new LiveHost(
        scanned.inventory(),
        images,
        reader.files(stacks.stream().flatMap(LoadedStack::files).collect(Collectors.toSet())),
        disk);
  }

  AppliedCommits applied(StackConfig stack) {
    return new AppliedCommits(
        scanned.computer(),
        host.address(),
        stack.project(),
        service -> Modes.of(stack).labels(stack, service, scanned));
  }
}
