package dev.driftline.fleet.scan;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.Notes;
import dev.driftline.actual.state.Note;
import dev.driftline.base.Ages;
import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.secrets.Redaction;
import java.util.Objects;
import java.util.Optional;

/**
 * The note on a host that a stack was rolled back. It holds for as long as the files say what they
 * said then.
 */
public final class RolledBack {
  private static final String SUBJECT = "rolled-back";

  private RolledBack() {}

  /** After a plan has run. {@code before} is the stack as that found it. */
  public static void record(Goal goal, SourceFindings before, Engine engine) {
    String project = before.read().config().project();
    HostAssessor assessor = Objects.requireNonNull(before.assessor());
    Project files = before.read().present();
    if (goal instanceof Goal.Rollback && files != null) {
      new Notes(engine, project)
          .write(SUBJECT, Json.object().put("files", digest(files, assessor)));
    } else if (goal instanceof Goal.Down || goal instanceof Goal.Declared) {
      note(project, assessor).ifPresent(_ -> new Notes(engine, project).erase(SUBJECT));
    }
  }

  static Optional<Finding> finding(StackRead read, HostAssessor assessor) {
    return note(read.config().project(), assessor)
        .filter(note ->
            assessor.rollback() == null
                && read.present() != null
                && note.content().path("files").asText().equals(digest(read.present(), assessor)))
        .map(note ->
            Finding.note(
                Kind.ROLLBACK,
                "It was rolled back %s, and its files still ask for what was undone. A sync would deploy that again."
                    .formatted(Ages.since(note.at()))));
  }

  private static Optional<Note> note(String project, HostAssessor assessor) {
    return assessor.scanned().inventory().note(project, SUBJECT);
  }

  /** Without the secrets, and without the folder, which differs between computers. */
  private static String digest(Project files, HostAssessor assessor) {
    return Hashes.sha256(
        Json.compact(new Redaction(files, assessor.scanned().names()).model())
            .replace(files.directory().toString(), ""));
  }
}
