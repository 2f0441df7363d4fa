package dev.driftline.mode.compose.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Note;
import dev.driftline.base.Hashes;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import dev.driftline.mode.compose.translate.Dependency;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.List;

/**
 * Tells which jobs have done their work although their container is gone, as after a prune. To run
 * one again could overwrite live data. A sync notes on the host what each job ran as, so that one
 * that has changed since still runs.
 */
public record FinishedJobs(StackContext context, Members members) {
  public static final String SUBJECT = "jobs";

  /** For a service that has no container. */
  public boolean has(DesiredService job) {
    List<DesiredService> services = context.desired().services();
    List<DesiredService> waiting =
        services.stream()
            .filter(other ->
                other.dependencies().stream()
                    .anyMatch(each ->
                        each.service().equals(job.name())
                            && each.condition() == Dependency.Condition.COMPLETED))
            .toList();
    List<Container> running =
        (waiting.isEmpty()
                ? members.declared().stream()
                : waiting.stream().flatMap(other -> members.of(other.name()).stream()))
            .filter(Container::running)
            .toList();
    if (running.isEmpty()
        || services.stream().anyMatch(other -> other.parents().contains(job.name()))) {
      return false;
    }
    Note note = context.inventory().note(context.project(), SUBJECT).orElse(null);
    JsonNode ran = note == null ? MissingNode.getInstance() : note.content().path(job.name());
    String image = context.host().image(job.image()).map(Image::id).orElse("");
    String ranImage = ran.path("image").asText();
    if (ran.path("request").asText().equals(digest(job))
        && (image.isEmpty() || ranImage.isEmpty() || image.equals(ranImage))) {
      return true;
    }
    // With no note, or one that a deploy by another tool has outdated, only a dependant's label
    // shows that the job ran.
    return running.stream()
        .anyMatch(dependant ->
            (ran.isMissingNode()
                    || (note != null && dependant.created().isAfter(note.at().plusSeconds(1))))
                && ("," + dependant.label(ComposeLabels.DEPENDS_ON))
                    .contains("," + job.name() + ":service_completed_successfully")
                && !getsImageOf(job, dependant));
  }

  /**
   * A migration often runs the image of the service that waits for it, and is then due with each
   * new one.
   */
  private boolean getsImageOf(DesiredService job, Container dependant) {
    return context
            .desired()
            .service(dependant.service())
            .filter(service -> ImageReference.same(service.image(), job.image()))
            .isPresent()
        && !context.host().names(job.image(), dependant);
  }

  /**
   * What the note holds of a job that has run as its files declare. {@code imageId} is empty if
   * unknown.
   */
  public ObjectNode entry(DesiredService job, String imageId) {
    return Json.object().put("request", digest(job)).put("image", imageId);
  }

  private String digest(DesiredService job) {
    return job.parents().isEmpty()
        ? Hashes.sha256(Json.compact(job.requests().create(1, members).body().without("Labels")))
        : Hashes.sha256(Json.compact(job.definition()));
  }
}
