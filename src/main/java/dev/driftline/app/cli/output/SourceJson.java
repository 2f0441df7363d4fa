package dev.driftline.app.cli.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Commit;
import dev.driftline.base.Json;
import dev.driftline.desired.trust.SourceCommand;
import dev.driftline.drift.report.FieldHistory;
import dev.driftline.drift.report.Revision;
import dev.driftline.drift.report.SourceReport;
import java.util.List;
import java.util.Objects;

/** A stack's commit, its history and its waiting commands, as scripts read them. */
public final class SourceJson {
  private SourceJson() {}

  /** The keys that a stack has for these. */
  public static ObjectNode of(SourceReport details) {
    ObjectNode json = Json.object();
    Revision revision = details.revision();
    json.set("git", revision == null ? null : git(revision, details.history()));
    return json.set("awaiting_approval", ReportJson.array(details.awaiting(), SourceJson::command));
  }

  static ObjectNode command(SourceCommand command) {
    return Json.object()
        .put("id", command.shortId())
        .put("source", command.source())
        .put("purpose", command.purpose().word())
        .put("command", command.line().text());
  }

  private static ObjectNode git(Revision revision, List<FieldHistory> history) {
    ObjectNode json =
        Json.object()
            .put("source", revision.source())
            .put("url", revision.address())
            .put("ref", revision.ref())
            .put("preview", revision.preview())
            .put("state", revision.state().word())
            .put("fetched_at", Objects.toString(revision.fetchedAt(), null));
    json.set("commit", commit(revision.commit()));
    return json.set("drifted_fields", ReportJson.array(history, SourceJson::field));
  }

  private static ObjectNode field(FieldHistory history) {
    FieldHistory.Cause cause = history.cause();
    Commit commit = history.commit();
    return Json.object()
        .put("service", history.service())
        .put("field", history.field())
        .put("cause", cause == null ? null : cause.word())
        .put("applied_commit", history.applied())
        .set("commit", commit == null ? null : commit(commit));
  }

  private static ObjectNode commit(Commit commit) {
    return Json.object()
        .put("id", commit.id())
        .put("author", commit.author())
        .put("time", commit.time().toString())
        .put("subject", commit.subject());
  }
}
