package dev.driftline.actual.backup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Note;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.base.Worded;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The index of one backup. Its files lie in a volume of its own, a folder for each part.
 *
 * @param at by the host's clock
 * @param finished whether the run that made it succeeded; each part is whole either way
 * @param finishedJobs the services that had done their work on this data
 */
public record Backup(
    String id,
    Instant at,
    Cause cause,
    boolean finished,
    List<Part> parts,
    Set<String> finishedJobs) {
  public static final String LATEST = "latest";
  static final String SUBJECT = "index-";
  private static final int KEPT = 3;

  /** Why it was made. */
  public enum Cause implements Worded {
    SYNC,
    MANUAL,
    /** It holds what a restore overwrote. */
    RESTORE,
    /** It holds what a failed or interrupted change left, and is never the latest. */
    FAILURE,
    /** It came from another host. */
    COPY
  }

  /**
   * One mount's data, or the files of one container's own layer.
   *
   * @param source null for a layer, whose target is the root
   * @param image the ID of the one that wrote the data; empty if that is not known
   * @param undoes the ID of the replacement whose failure puts this part back; else empty
   */
  public record Part(
      String folder,
      String service,
      int number,
      String target,
      @Nullable DataSource source,
      String image,
      String imageName,
      String undoes,
      long bytes) {
    public Part stored(String in, long size) {
      return new Part(in, service, number, target, source, image, imageName, undoes, size);
    }

    /** Such as {@code /data of db}. */
    public String describe() {
      return (source == null ? "the own files" : target) + " of " + service;
    }
  }

  /** A project's backups on a host, the newest first. */
  public static List<Backup> in(List<Volume> volumes, String project) {
    Set<String> names = volumes.stream().map(Volume::name).collect(Collectors.toSet());
    return Note.in(volumes, project).entrySet().stream()
        .filter(note -> note.getKey().startsWith(SUBJECT))
        .map(note -> from(note.getValue().content()))
        .filter(backup ->
            backup.id.matches("[\\w-]+") && names.contains(volumeName(project, backup.id)))
        .sorted(Comparator.comparing(Backup::at).thenComparing(Backup::id).reversed())
        .toList();
  }

  /** {@code all} is the newest first. Throws unless one has this ID, or is the {@link #LATEST}. */
  public static Backup among(List<Backup> all, String id, StackId stack) {
    return all.stream()
        .filter(backup -> id.equals(LATEST) ? backup.mayBeLatest() : backup.id.equals(id))
        .findFirst()
        .orElseThrow(() ->
            new DriftlineException(
                stack
                    + (all.isEmpty()
                        ? " has no backup."
                        : " has no backup "
                            + id
                            + ". It has "
                            + all.stream().map(Backup::id).collect(Collectors.joining(", "))
                            + ".")));
  }

  /**
   * Those to keep of {@code all}, which is the newest first: three finished ones, and up to three
   * others since. The first of those stays, and the first since the last finished one, as each
   * retry of a failed sync copies data that the failure may have spoilt.
   */
  public static List<Backup> retained(List<Backup> all) {
    List<Backup> finished = all.stream().filter(backup -> backup.finished).limit(KEPT).toList();
    List<Backup> others =
        all.stream()
            .filter(backup ->
                !backup.finished
                    && (finished.size() < KEPT || backup.at.isAfter(finished.getLast().at)))
            .toList();
    Instant lastFinished = finished.isEmpty() ? Instant.MIN : finished.getFirst().at;
    Stream<Backup> first =
        Stream.of(lastFinished, Instant.MIN)
            .flatMap(since ->
                others.reversed().stream()
                    .filter(backup -> backup.cause != Cause.FAILURE && backup.at.isAfter(since))
                    .limit(1));
    Set<Backup> kept =
        Stream.concat(
                finished.stream(), Stream.concat(first, others.stream()).distinct().limit(KEPT))
            .collect(Collectors.toSet());
    return all.stream().filter(kept::contains).toList();
  }

  /** A restore that is tried again must find the backup that it found the first time. */
  private boolean mayBeLatest() {
    return cause != Cause.FAILURE && (finished || cause != Cause.RESTORE);
  }

  static String volumeName(String project, String id) {
    return project + "-driftline-backup-" + id;
  }

  public long bytes() {
    return parts.stream().mapToLong(Part::bytes).sum();
  }

  /** What a restore puts back. Of a mount that was copied twice, that is the earlier copy. */
  public List<Part> contents() {
    Set<DataSource> seen = new HashSet<>();
    return parts.stream().filter(part -> part.source == null || seen.add(part.source)).toList();
  }

  public String describe() {
    return contents().stream().map(Part::describe).distinct().collect(Collectors.joining(", "));
  }

  /** Why it was made, in words. */
  public String occasion() {
    return switch (cause) {
      case SYNC -> finished ? "before a sync" : "before a sync that did not finish";
      case MANUAL -> "by hand";
      case RESTORE -> "before a restore";
      case FAILURE -> "left by a failed change";
      case COPY -> "from another host";
    };
  }

  public Backup with(List<Part> more) {
    return new Backup(
        id,
        at,
        cause,
        finished,
        Stream.concat(parts.stream(), more.stream()).toList(),
        finishedJobs);
  }

  public Backup asFinished() {
    return new Backup(id, at, cause, true, parts, finishedJobs);
  }

  ObjectNode toJson() {
    ObjectNode json =
        Json.object()
            .put("id", id)
            .put("at", at.toString())
            .put("cause", cause.word())
            .put("finished", finished);
    json.set("finished_jobs", Json.array(new TreeSet<>(finishedJobs)));
    for (Part part : parts) {
      json.withArrayProperty("parts")
          .addObject()
          .put("folder", part.folder)
          .put("service", part.service)
          .put("number", part.number)
          .put("target", part.target)
          .put("image", part.image)
          .put("image_name", part.imageName)
          .put("undoes", part.undoes)
          .put("bytes", part.bytes)
          .set("source", part.source == null ? null : part.source.toJson());
    }
    return json;
  }

  /** A part whose names would lead out of its folder is left out. */
  private static Backup from(JsonNode json) {
    List<Part> parts =
        json.path("parts")
            .valueStream()
            .map(part ->
                new Part(
                    part.path("folder").asText(),
                    part.path("service").asText(),
                    part.path("number").asInt(),
                    part.path("target").asText(),
                    part.hasNonNull("source") ? DataSource.from(part.path("source")) : null,
                    part.path("image").asText(),
                    part.path("image_name").asText(),
                    part.path("undoes").asText(),
                    part.path("bytes").asLong()))
            .filter(part ->
                part.folder.matches("\\d+-[\\w.-]*")
                    && part.target.startsWith("/")
                    && !(part.target + "/").contains("/../"))
            .toList();
    Cause cause =
        Stream.of(Cause.values())
            .filter(each -> each.word().equals(json.path("cause").asText()))
            .findFirst()
            .orElse(Cause.MANUAL);
    return new Backup(
        json.path("id").asText(),
        Timestamps.read(json.path("at")),
        cause,
        json.path("finished").asBoolean(),
        parts,
        Set.copyOf(Json.strings(json.path("finished_jobs"))));
  }
}
