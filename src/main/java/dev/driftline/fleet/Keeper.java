package dev.driftline.fleet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.HostFile;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.StackId;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.resolve.Sops;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.stack.HostPrefetch;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.desired.stack.StackReader;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.edit.FileEdit;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.secrets.ReportMasking;
import dev.driftline.feature.keep.Difference;
import dev.driftline.feature.keep.Proof;
import dev.driftline.feature.keep.Rewriter;
import dev.driftline.feature.keep.VariableEdit;
import dev.driftline.feature.keep.Wanted;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.HostAssessor;
import dev.driftline.fleet.scan.HostScan.Verdict;
import dev.driftline.fleet.scan.HostScanner;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.scan.Selection;
import dev.driftline.mode.Modes;
import dev.driftline.mode.compose.reverse.LiveService;
import dev.driftline.mode.compose.reverse.Surroundings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Drafts the edit that keeps a live value, and proves it against the same read of the host. */
record Keeper(Workspace workspace, HostScanner scanner, Computer computer) {
  /** Only differences between two loads count, so any place will do. */
  private static final HostPaths ANYWHERE = new HostPaths.Elsewhere("/", "/");

  SourceEdit draft(Host host, StackId stack, String name) {
    List<StackConfig> declared = new Selection(workspace, Scope.of(stack)).stacksOn(host.name());

    Verdict verdict = scanner.scan(host, declared, false).verdicts().getFirst();
    StackFiles files = verdict.source().files();
    if (name.equals(Difference.ALL)) {
      return draftAll(verdict);
    }
    Difference difference = Difference.named(verdict.report(), name);
    try {
      return draft(verdict, files, difference);
    } catch (DriftlineException e) {
      throw new DriftlineException(
          "Cannot keep " + name + ". " + verdict.secrets().text(e.getMessage()), e);
    }
  }

  /** One field after another, each on top of the earlier edits. What cannot be kept is named. */
  private SourceEdit draftAll(Verdict verdict) {
    HostAssessor assessor = Objects.requireNonNull(verdict.source().assessor());
    StackFiles files = verdict.source().files();
    Map<Path, byte[]> edited = new HashMap<>();
    List<SourceEdit> steps = new ArrayList<>();
    List<String> left = new ArrayList<>();
    for (String name :
        Difference.in(verdict.report()).stream()
            .filter(each -> each.field().differs())
            .map(Difference::name)
            .distinct()
            .toList()) {
      StackFiles now = edited.isEmpty() ? files : files.supplying(Map.copyOf(edited));
      try {
        // Masked, as that is how a secret is told. An earlier edit may have settled it.
        Difference.in(new ReportMasking(verdict.secrets()).stack(assessor.judge(now))).stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .map(difference -> draft(verdict, now, difference))
            .ifPresent(step -> {
              steps.add(step);
              edited.putAll(step.files());
            });
      } catch (DriftlineException e) {
        left.add(name + " is not written. " + verdict.secrets().text(e.getMessage()));
      }
    }
    verdict.report().findings().stream()
        .filter(finding -> finding.isDrift() && finding.field() == null)
        .forEach(finding -> left.add("This is not written: " + finding.message()));
    if (steps.isEmpty()) {
      throw new DriftlineException(
          left.isEmpty()
              ? "No field differs in " + verdict.report().id() + "."
              : String.join(" ", left));
    }
    return SourceEdit.all(steps, left);
  }

  private SourceEdit draft(Verdict verdict, StackFiles files, Difference difference) {
    FieldComparison field = difference.field();
    if (Stream.of(field.desired(), field.actual())
        .anyMatch(side -> side != null && side.isMasked())) {
      throw new DriftlineException(
          "It holds a secret, and Driftline writes no secret into a stack's files. Change it where you keep the secret, or hold the field.");
    }
    if (field.isFileContent()
        || field.isMounted()
        || field.field().matches("(configs|secrets)\\..*")) {
      throw new DriftlineException(
          "It is the content of a file. Copy that from the container by hand, or hold the field.");
    }
    HostAssessor assessor = Objects.requireNonNull(verdict.source().assessor());
    StackConfig config = files.config();
    Project project = assessor.readerFor(config).read(files).written().orElseThrow();
    boolean readsEnvFiles = !Modes.of(config).schedulesTasks() || config.envFiles() != null;
    FileEdit edit =
        Rewriter.edit(
            wanted(difference, project, config, assessor),
            field.origin(),
            new VariableEdit(
                project,
                files.tree(),
                readsEnvFiles ? files.envFiles() : List.of(),
                config.environment().keySet()));

    Map<Path, byte[]> edited = Map.of(edit.file(), edit.after());
    Proof.require(difference, assessor.judge(files), assessor.judge(files.supplying(edited)));

    HostPrefetch.of(
        workspace.stacks().stream()
            .filter(other ->
                files.isOnHost()
                    && other.source().location().isOnHost()
                    && other.id().host().equals(config.id().host()))
            .map(other -> unopened(other, assessor))
            .toList(),
        assessor.hostTree());
    List<String> cautions =
        workspace.stacks().stream()
            .filter(
                other -> !other.id().equals(config.id()) && reads(other, config, edited, assessor))
            .map(other ->
                "This also changes what "
                    + other.id()
                    + " should run. To keep the value on one host alone, hold it.")
            .toList();
    return SourceEdit.of(files, edit, verdict.secrets(), cautions);
  }

  private static Wanted wanted(
      Difference difference, Project project, StackConfig config, HostAssessor assessor) {
    String service = difference.service();
    Container container =
        Optional.ofNullable(difference.container())
            .flatMap(assessor.scanned().running().inventory()::container)
            .orElse(null);
    if (service == null || container == null || !Modes.of(config).makesContainers()) {
      return Wanted.from(difference, project, Modes.of(config).schedulesTasks());
    }
    Map<Container, String> services =
        assessor.scanned().projects().members(config.project()).stream()
            .collect(Collectors.toMap(member -> member, Container::service));
    ObjectNode live =
        LiveService.of(
            container,
            new Surroundings(
                assessor.scanned().running(), config.project(), project.model(), services));
    return Wanted.from(
        live,
        container.label(ComposeLabels.WORKING_DIR),
        service,
        difference.field().field(),
        project);
  }

  private boolean reads(
      StackConfig other, StackConfig edits, Map<Path, byte[]> edited, HostAssessor assessor) {
    // The same path on another machine is another file.
    boolean onHost = edits.source().location().isOnHost();
    if (other.source().location().isOnHost() != onHost
        || (onHost && !other.id().host().equals(edits.id().host()))) {
      return false;
    }
    StackReader reader =
        new StackReader(Modes.of(other).dialect(), (_, _) -> ANYWHERE, _ -> HostFile.ABSENT, false);
    StackRead before = reader.read(unopened(other, assessor));
    // One that does not load is unknown already, and says why itself.
    return before.failure() == null
        && !reader
            .read(before.files().supplying(edited))
            .project()
            .model()
            .equals(before.project().model());
  }

  private StackFiles unopened(StackConfig stack, HostAssessor assessor) {
    return StackFiles.of(
        stack,
        workspace.withIncludes(new FolderFiles()),
        assessor.hostTree(),
        new Sops(computer),
        computer);
  }
}
