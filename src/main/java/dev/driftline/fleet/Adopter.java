package dev.driftline.fleet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.adopt.AdoptRequest;
import dev.driftline.adopt.Adoption;
import dev.driftline.adopt.Candidate;
import dev.driftline.adopt.Draft;
import dev.driftline.keep.Difference;
import dev.driftline.model.Desk;
import dev.driftline.model.DriftlineException;
import dev.driftline.model.Json;
import dev.driftline.report.Finding;
import dev.driftline.report.StackId;
import dev.driftline.report.StackReport;
import dev.driftline.report.SyncState;
import dev.driftline.source.FolderFiles;
import dev.driftline.source.SuppliedFiles;
import dev.driftline.workspace.Workspace;
import dev.driftline.workspace.WorkspaceEditor;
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
record Adopter(Workspace workspace, Host host, Visitor visitor, Desk desk) {

  Adoption draft(AdoptRequest request) {
    Path file = workspace.file();
    if (file == null) {
      throw new DriftlineException("Adopting adds a stack to a workspace, so open one first.");
    }
    Visit visit = visitor.visit(host, List.of(), false);
    if (visit.state() == null) {
      throw new DriftlineException(host.name() + " cannot be read. " + visit.host().error());
    }
    Candidate candidate = Candidate.find(request, visit.state(), visit.unmanaged());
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

    Draft draft = Draft.of(candidate.around(), visitor.names(), Set.of());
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
              visitor.names(),
              Draft.withSubnets(left.stream().map(Difference::name)));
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
    Workspace next = WorkspaceEditor.withStack(file, id.name(), entry, desk);
    Map<Path, String> texts = new HashMap<>();
    draft.files().forEach((name, text) -> texts.put(folder.resolve(name), text));
    StackReport report =
        new Visitor(next, new SuppliedFiles(texts, new FolderFiles()), desk)
            .visit(host, new Selection(next, Scope.of(id)).stacksOn(host.name()), false)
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
