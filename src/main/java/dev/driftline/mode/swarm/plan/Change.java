package dev.driftline.mode.swarm.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.swarm.PlacementReport;
import dev.driftline.mode.swarm.check.AssessedService;
import dev.driftline.mode.swarm.compare.SpecComparison;
import dev.driftline.mode.swarm.placement.Scheduler;
import dev.driftline.mode.swarm.plan.SwarmOperation.Deploy;
import dev.driftline.mode.swarm.spec.ServiceImage;
import dev.driftline.mode.swarm.spec.ServiceMode;
import dev.driftline.mode.swarm.spec.SpecPaths;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What a sync would do to one service, as it is worked out. */
final class Change {
  private static final int FIELDS_NAMED = 4;

  private final AssessedService service;
  private final ObjectNode spec;
  private final ObjectNode unchanged;
  private final List<String> reasons = new ArrayList<>();
  private final List<String> cautions = new ArrayList<>();
  private final boolean pull;
  private final boolean recreates;

  Change(AssessedService service, PlanOptions options) {
    this.service = service;
    this.pull = options.pull();
    List<FieldComparison> chosen =
        service.comparison().fields().stream()
            .filter(field ->
                field.differs()
                    && (field.remedy() != Remedy.MANUAL || options.has(Flag.ACCEPT_MOUNT_CHANGES)))
            .toList();
    this.recreates =
        options.redeploy() || chosen.stream().anyMatch(field -> field.remedy() != Remedy.UPDATE);
    this.spec = service.comparison().fixed(chosen);
    this.unchanged = service.comparison().fixed(List.of());
    chosen.stream().limit(FIELDS_NAMED).forEach(field -> reasons.add(field.field()));
    if (chosen.size() > FIELDS_NAMED) {
      reasons.add((chosen.size() - FIELDS_NAMED) + " more");
    }
    chosen.stream()
        .filter(field -> field.note() != null)
        .forEach(field -> caution(field.field() + ": " + field.note()));
    if (service.live() == null) {
      reasons.add("it does not exist");
      return;
    }
    if (options.redeploy()) {
      SpecComparison.forceUpdate(spec);
      reasons.add("redeploy");
    }
    if (options.has(Flag.RESUME) && Objects.requireNonNull(service.report().swarm()).paused()) {
      reasons.add("clear the pause");
      caution(
          "clearing the pause lets the update reach any task that it had not, and Swarm forgets the spec that a rollback would return to.");
    }
  }

  AssessedService service() {
    return service;
  }

  /** The image to ask the registry about. One that stays keeps its digest, unless it is pulled. */
  Optional<String> toResolve() {
    String image = ServiceImage.of(spec);
    if (service.live() == null || !image.equals(ServiceImage.of(unchanged))) {
      return Optional.of(image);
    }
    boolean tagged = !Objects.requireNonNull(service.report().desiredImage()).contains("@");
    return pull && tagged ? Optional.of(ServiceImage.unpinned(image)) : Optional.empty();
  }

  void pin(String image, JsonNode answer) {
    if (answer.has("message")) {
      caution(
          image
              + " could not be looked up, so each node will use the copy that it has or can pull. "
              + answer.path("message").asText());
      return;
    }
    String before = ServiceImage.of(spec);
    ObjectNode pinned = spec.deepCopy();
    pinned.withObject(SpecPaths.CONTAINER).put("Image", image);
    ServiceImage.pin(pinned, answer);
    boolean stays = service.live() != null && before.equals(ServiceImage.of(unchanged));
    if (!stays || !ServiceImage.of(pinned).equals(before)) {
      spec.setAll(pinned);
      if (stays) {
        reasons.add("the registry has another digest");
      }
    }
  }

  Optional<Deploy> operation() {
    String reason =
        String.join(", ", reasons) + (replacesTasks() ? "; its tasks are replaced" : "");
    return reasons.isEmpty()
        ? Optional.empty()
        : Optional.of(new Deploy(service.name(), spec, service.live(), reason));
  }

  /** Predicts where the tasks go, and leaves them there for the predictions that follow. */
  PlacementReport place(Scheduler scheduler) {
    if (replacesTasks() && spec.at("/UpdateConfig/Order").asText().equals("start-first")) {
      PlacementReport beside = scheduler.pending(spec, 1);
      if (!beside.fits()) {
        caution(
            "with order: start-first, a new task needs room beside the old ones, and there is none. "
                + beside.reasons());
      }
    }
    PlacementReport placement = scheduler.deploy(spec);
    if (!placement.fits()) {
      caution(placement.verdict() + " " + placement.reasons());
    }
    return placement;
  }

  List<String> cautions() {
    if (service.live() != null && ServiceMode.of(spec).isJob()) {
      caution("Swarm runs a job again whenever it is updated.");
    }
    for (JsonNode mount : unchanged.at(SpecPaths.MOUNTS)) {
      if (replacesTasks() && mount.path("Type").asText().equals("volume") && !mount.has("Source")) {
        caution(
            "a new task starts with an empty anonymous volume at "
                + mount.path("Target").asText()
                + ". To keep data, name the volume.");
      }
    }
    return cautions;
  }

  private boolean replacesTasks() {
    return service.live() != null
        && (recreates || !ServiceImage.of(spec).equals(ServiceImage.of(unchanged)));
  }

  private void caution(String text) {
    cautions.add(service.name() + ": " + text.strip());
  }
}
