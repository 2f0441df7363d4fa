package dev.driftline.feature.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.secrets.Cut;
import dev.driftline.drift.secrets.Cut.Gap;
import dev.driftline.drift.secrets.Redaction;
import dev.driftline.drift.secrets.SecretNames;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stack's configuration before or after an entry: the loaded model, with each secret replaced by
 * a reference to where it is resolved afresh. This is the stored form, of version 1.
 */
public record RestorePoint(JsonNode json) {
  public static RestorePoint of(Project project, StackConfig.ModeName mode, SecretNames names) {
    Redaction redaction = new Redaction(project, names);
    return of(project, mode, redaction, redaction.cuts());
  }

  /**
   * For a model that was read from a host. Its secrets are referred to by where {@code present} has
   * them.
   */
  public static RestorePoint ofLive(
      Project project, StackConfig.ModeName mode, SecretNames names, Project present) {
    Redaction redaction = new Redaction(project, names);
    return of(project, mode, redaction, redaction.cutsTracedTo(new Redaction(present, names)));
  }

  /** Stands for a state that could not be recorded, so that no rollback passes over it. */
  public static RestorePoint unrecorded(String why) {
    return new RestorePoint(Json.object().put("unrecorded", why));
  }

  private static RestorePoint of(
      Project project, StackConfig.ModeName mode, Redaction redaction, List<Cut> found) {
    ObjectNode json =
        Json.object()
            .put("mode", mode.word())
            .put("name", project.name())
            .put("directory", project.directory().toString());
    json.set("files", Json.array(project.files().stream().map(Path::toString).toList()));
    json.set("env_files", Json.array(project.envFiles().stream().map(Path::toString).toList()));
    json.set("inactive_services", Json.array(new TreeSet<>(project.inactiveServices())));
    json.set("inactive_resources", Json.array(new TreeSet<>(project.inactiveResources())));
    json.set("model", redaction.model());
    ArrayNode cuts = json.putArray("secrets");
    for (Cut cut : found) {
      ObjectNode stored = cuts.addObject();
      stored.set("path", Json.array(cut.path()));
      stored.set("text", Json.array(cut.text()));
      ArrayNode gaps = stored.putArray("gaps");
      cut.gaps()
          .forEach(gap ->
              gaps.addObject().put("name", gap.name()).set("place", Json.array(gap.place())));
    }
    ArrayNode localPaths = json.putArray("desk_paths"); // as history 1 spells it
    Recalled.forEach(
        project.provenance(),
        List.of(),
        redaction.model(),
        (path, file) ->
            localPaths.addObject().put("file", file.toString()).set("path", Json.array(path)));
    return new RestorePoint(json);
  }

  /** The same point, with its {@link #mountedFiles} and its {@link #inexactFields}. */
  public RestorePoint with(Map<Path, String> mountedFiles, List<String> inexactFields) {
    ObjectNode more = json.deepCopy();
    new TreeMap<>(mountedFiles)
        .forEach(
            (file, text) -> more.withObjectProperty("mounted_files").put(file.toString(), text));
    inexactFields.forEach(field -> more.withArrayProperty("inexact").add(field));
    return new RestorePoint(more);
  }

  /** The same point, with its {@link #mountedCommits}. */
  public RestorePoint withMountedCommits(Map<Path, String> commits) {
    ObjectNode more = json.deepCopy();
    new TreeMap<>(commits)
        .forEach((file, id) -> more.withObjectProperty("mounted_commits").put(file.toString(), id));
    return new RestorePoint(more);
  }

  /** The same point, with its {@link #strays}. */
  public RestorePoint withStrays(List<String> ids) {
    return new RestorePoint(json.<ObjectNode>deepCopy().set("strays", Json.array(ids)));
  }

  /** The IDs of the hand-started containers that ran in a service's place. */
  public List<String> strays() {
    return Json.strings(json.path("strays"));
  }

  /**
   * For files whose text it does not hold: a commit that has each as the host had it, or lacks it
   * as the host did.
   */
  public Map<Path, String> mountedCommits() {
    return byFile("mounted_commits");
  }

  /** By their path in the source, the text of the files that the host had otherwise. */
  public Map<Path, String> mountedFiles() {
    return byFile("mounted_files");
  }

  private Map<Path, String> byFile(String key) {
    return json.path(key)
        .propertyStream()
        .collect(
            Collectors.toMap(file -> Path.of(file.getKey()), file -> file.getValue().asText()));
  }

  /** The fields that ran with a value which the point does not hold. */
  public List<String> inexactFields() {
    return Json.strings(json.path("inexact"));
  }

  public Optional<String> whyUnrecorded() {
    return Optional.ofNullable(json.path("unrecorded").textValue());
  }

  /** Whether the stack still has the project name and the mode that it had. */
  public boolean suits(StackConfig stack) {
    return json.path("name").asText().equals(stack.project())
        && json.path("mode").asText().equals(stack.mode().word());
  }

  /** Whether a secret has to be resolved, and so the stack's present files must load. */
  public boolean needsSecrets() {
    return !json.path("secrets").isEmpty()
        || Stream.of("/model/secrets", "/model/configs")
            .flatMap(section -> json.at(section).valueStream())
            .anyMatch(file -> file.has("environment"));
  }

  /** The fields that hold a secret. */
  public List<String> secretFields() {
    return cuts().stream()
        .map(cut -> String.join(".", cut.path()).replaceFirst("^services\\.", ""))
        .toList();
  }

  /** The files on this computer that hold a Compose secret. */
  public Set<Path> secretFiles() {
    return json.path("desk_paths")
        .valueStream()
        .filter(each -> each.at("/path/0").asText().equals("secrets"))
        .map(each -> Path.of(each.path("file").asText()))
        .collect(Collectors.toSet());
  }

  /** Whether the configuration names files whose content it does not hold. */
  public boolean namesFiles() {
    return !json.path("desk_paths").isEmpty()
        || Stream.of("/model/secrets", "/model/configs")
            .flatMap(section -> json.at(section).valueStream())
            .anyMatch(file -> file.has("file"));
  }

  /**
   * The project again, in a model that the caller may still change. Throws a {@link
   * DriftlineException} that names each secret which {@code present} cannot supply.
   */
  public Project restore(@Nullable Project present, SecretNames names) {
    ObjectNode model = json.path("model").deepCopy();

    List<VariableUse> secrets =
        present == null ? List.of() : new Refill(present, names).into(model, cuts());
    Map<List<String>, Path> localPaths = new HashMap<>();
    json.path("desk_paths")
        .forEach(each ->
            localPaths.put(Json.strings(each.path("path")), Path.of(each.path("file").asText())));
    return new Project(
        json.path("name").asText(),
        Path.of(json.path("directory").asText()),
        paths("files"),
        paths("env_files"),
        model,
        Set.copyOf(Json.strings(json.path("inactive_services"))),
        Set.copyOf(Json.strings(json.path("inactive_resources"))),
        present == null ? Map.of() : present.variables(),
        new Recalled(path -> Optional.ofNullable(localPaths.get(path))),
        List.of(),
        present == null ? Map.of() : present.providers(),
        secrets);
  }

  private List<Cut> cuts() {
    return json.path("secrets")
        .valueStream()
        .map(cut ->
            new Cut(
                Json.strings(cut.path("path")),
                Json.strings(cut.path("text")),
                cut.path("gaps")
                    .valueStream()
                    .map(gap ->
                        new Gap(gap.path("name").textValue(), Json.strings(gap.path("place"))))
                    .toList()))
        .toList();
  }

  private List<Path> paths(String key) {
    return Json.strings(json.path(key)).stream().map(Path::of).toList();
  }
}
