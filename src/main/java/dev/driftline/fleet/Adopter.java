package dev.driftline.fleet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.edit.WorkspaceEditor;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.source.SuppliedFiles;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.adopt.AdoptRequest;
import dev.driftline.feature.adopt.Adoption;
import dev.driftline.feature.adopt.Candidate;
import dev.driftline.feature.adopt.Draft;
import dev.driftline.feature.keep.Difference;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.HostScan;
import dev.driftline.fleet.scan.HostScanner;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.scan.Selection;
import dev.driftline.mode.compose.reverse.LiveResources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Drafts a stack for what runs, and compares the draft with the host before anything is written.
 */
record Adopter(Workspace workspace, Host host, HostScanner scanner, Computer computer) {

  Adoption draft(AdoptRequest request) {
    Path file = workspace.file();
    if (file == null) {
      throw new DriftlineException("Adopting adds a stack to a workspace, so open one first.");
    }
    HostScan scan = scanner.scan(host, List.of(), false);
    if (scan.state() == null) {
      throw new DriftlineException(host.name() + " cannot be read. " + scan.host().error());
    }
    Candidate candidate = Candidate.find(request, scan.state(), scan.unmanaged());
    String name = candidate.stack();
    if (workspace.stacks().stream().anyMatch(stack -> stack.id().name().equals(name))) {
      throw new DriftlineException(
          "The workspace already has a stack named "
              + name
              + ". Choose another name, or add this host to that stack.");
    }
    Path folder = request.folder() == null ? file.resolveSibling(name) : request.folder();
    requireVacant(folder);
    ObjectNode entry =
        candidate.entry(host.name(), Objects.requireNonNull(file.getParent()), folder);
    StackId id = new StackId(name, host.name());

    Draft draft = Draft.of(candidate.around(), scanner.names(), Set.of());
    StackReport report = judge(file, id, entry, folder, draft);
    // What a first draft leaves different shows which subnets were asked for, and what no file can
    // say.
    List<Difference> left =
        Difference.in(report).stream().filter(each -> each.field().differs()).toList();
    List<String> unsayable =
        left.stream().filter(candidate::isUnsayable).map(Difference::name).distinct().toList();
    if (!left.isEmpty()) {
      draft =
          Draft.of(
              candidate.around(),
              scanner.names(),
              LiveResources.withSubnets(left.stream().map(Difference::name)));
      if (!unsayable.isEmpty()) {
        entry.set("ignore", Json.array(unsayable));
      }
      report = judge(file, id, entry, folder, draft);
    }

    List<String> notes = new ArrayList<>(candidate.notes());
    unsayable.forEach(field ->
        notes.add(
            "A compose file cannot say what "
                + field
                + " is now, so the stack ignores it, and a replacement keeps it."));
    report.findings().stream()
        .filter(Finding::isDrift)
        .forEach(finding ->
            notes.add(
                "This will show as drift"
                    + (finding.service() == null ? "" : " in " + finding.service())
                    + ": "
                    + finding.message()));
    return new Adoption(id, file, entry, folder, draft, report.sync() == SyncState.IN_SYNC, notes);
  }

  private StackReport judge(Path file, StackId id, ObjectNode entry, Path folder, Draft draft) {
    Workspace next = WorkspaceEditor.withStack(file, id.name(), entry, computer);
    Map<Path, String> texts = new HashMap<>();
    draft.files().forEach((name, text) -> texts.put(folder.resolve(name), text));
    StackReport report =
        new HostScanner(
                next, new SuppliedFiles(SuppliedFiles.encoded(texts), new FolderFiles()), computer)
            .scan(host, new Selection(next, Scope.of(id)).stacksOn(host.name()), false)
            .verdicts()
            .getFirst()
            .report();
    if (report.sync() == SyncState.UNKNOWN) {
      throw new DriftlineException(
          "Nothing was written, as the draft could not be compared with the host. "
              + report.findings().getFirst().message());
    }
    return report;
  }

  /** Even a file of another name could be read with the new ones, or be hidden by them. */
  private static void requireVacant(Path folder) {
    String[] present = folder.toFile().list();
    if (present == null
        ? Files.exists(folder, java.nio.file.LinkOption.NOFOLLOW_LINKS)
        : present.length > 0) {
      throw new DriftlineException(
          folder
              + " exists and is not an empty folder. Driftline overwrites nothing: choose another folder.");
    }
  }
}
