package dev.driftline.fleet.updates;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.HostFile;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.ImageReference;
import dev.driftline.base.InputException;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.base.StackId;
import dev.driftline.base.yaml.TextDecoder;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.desired.git.Checkout;
import dev.driftline.desired.source.HostTree;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.stack.StackReader;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.edit.FileEdit;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.feature.updates.Substitutions;
import dev.driftline.fleet.scan.HostScan.Verdict;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the place that each tag comes from, by trying the places that spell it until the stack
 * loads with the new one. So Compose's own rules of precedence decide, and none are repeated here.
 * Each edit builds on those before it, and nothing is written.
 */
final class TagEdits {
  /** Each loads the stack again. */
  private static final int MOST_TRIED = 30;

  /** {@code checkout} is null unless the file is in git. */
  record Made(EditableFile.Id file, SourceEdit edit, @Nullable Checkout checkout, String summary) {}

  private record Attempt(EditableFile file, int rank, Supplier<String> text) {}

  private final Workspace workspace;
  private final Computer computer;
  private final Map<EditableFile.Id, byte[]> edited = new HashMap<>();
  private final List<Made> made = new ArrayList<>();

  TagEdits(Workspace workspace, Computer computer) {
    this.workspace = workspace;
    this.computer = computer;
  }

  List<Made> made() {
    return made;
  }

  /** Does nothing if an earlier edit has settled it. */
  void set(Verdict stack, String service, String wanted) {
    String from = image(project(stack, edited), service);
    for (String step : Substitutions.steps(from, wanted)) {
      replace(
          stack,
          service,
          step,
          "%s in %s to %s".formatted(service, stack.report().id().name(), wanted));
    }
  }

  String image(Verdict stack, String service) {
    return image(project(stack, edited), service);
  }

  /** The services that the edits change. Those in git count only {@code withGit}. */
  Set<String> changed(Verdict stack, boolean withGit) {
    Map<EditableFile.Id, byte[]> counted = new HashMap<>(edited);
    made.stream()
        .filter(each -> !withGit && each.checkout() != null)
        .forEach(each -> counted.remove(each.file()));
    Project before = stack.source().read().written().orElseThrow();
    Project after = project(stack, counted);
    return after
        .model()
        .path("services")
        .propertyStream()
        .filter(service -> !service.getValue().equals(before.service(service.getKey())))
        .map(Map.Entry::getKey)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** What else the edits change, such as a mount whose path holds the tag's variable. */
  List<String> besideImages(Verdict stack) {
    JsonNode before = stack.source().read().written().orElseThrow().model();
    JsonNode after = project(stack, edited).model();
    Stream<String> ofServices =
        after
            .path("services")
            .propertyStream()
            .flatMap(service ->
                differing(
                        before.path("services").path(service.getKey()), service.getValue(), "image")
                    .map(key -> key + " of " + service.getKey()));
    return Stream.concat(ofServices, differing(before, after, "services")).toList();
  }

  private static Stream<String> differing(JsonNode before, JsonNode after, String except) {
    return after
        .propertyStream()
        .filter(each ->
            !each.getKey().equals(except)
                && !each.getKey().startsWith("x-")
                && !each.getValue().equals(before.path(each.getKey())))
        .map(Map.Entry::getKey);
  }

  private void replace(Verdict stack, String service, String wanted, String summary) {
    Project project = project(stack, edited);
    for (Attempt attempt : attempts(stack, project, service, wanted)) {
      EditableFile file = attempt.file();
      byte[] before = content(file);
      byte[] after = TextDecoder.encodeLike(before, attempt.text().get());
      Map<EditableFile.Id, byte[]> tried = new HashMap<>(edited);
      tried.put(file.id(), after);
      if (load(stack, tried).filter(loaded -> image(loaded, service).equals(wanted)).isPresent()) {
        SourceEdit edit = file.saving().apply(new FileEdit(file.path(), before, after));
        edited.put(file.id(), after);
        made.add(
            new Made(
                file.id(),
                edit,
                edit.patch().isPresent() ? stack.source().files().checkout() : null,
                summary));
        return;
      }
    }
    String variables = String.join(" and ", variables(project, service));
    throw new DriftlineException(
        "No one place in the files of %s gives %s its tag. It may come from a generator, an encrypted file or the shell%s. Change it by hand."
            .formatted(
                stack.report().id(), service, variables.isEmpty() ? "" : ", through " + variables));
  }

  /**
   * Lines that set one of the image's variables come first, and then its own line and those that
   * name its repository.
   */
  private List<Attempt> attempts(Verdict stack, Project project, String service, String wanted) {
    String from = image(project, service);
    String repository = ImageReference.parse(from).path().replaceFirst(".*/", "");
    Set<String> variables = variables(project, service);
    Optional<Origin> origin = project.provenance().origin(path(service));
    List<Attempt> attempts = new ArrayList<>();
    for (Substitutions.Pair pair : Substitutions.between(from, wanted)) {
      for (EditableFile file : EditableFile.of(stack, workspace)) {
        List<String> lines =
            List.of(TextDecoder.verbatim(content(file), file.path()).split("(?<=\n)"));
        for (int at = 0; at < lines.size(); at++) {
          int index = at;
          String line = lines.get(at);
          boolean likeliest =
              origin.equals(Optional.of(new Origin(file.path(), at + 1)))
                  || variables.stream().anyMatch(line::contains);
          int rank = likeliest ? 0 : (line.contains(repository) ? 1 : 2);
          pair.in(line)
              .filter(_ -> !line.strip().startsWith("#"))
              .forEach(changed ->
                  attempts.add(
                      new Attempt(
                          file,
                          rank,
                          () ->
                              String.join("", lines.subList(0, index))
                                  + changed
                                  + String.join("", lines.subList(index + 1, lines.size())))));
        }
      }
    }
    return attempts.stream()
        .sorted(Comparator.comparingInt(Attempt::rank))
        .limit(MOST_TRIED)
        .toList();
  }

  private byte[] content(EditableFile file) {
    return Objects.requireNonNullElseGet(edited.get(file.id()), file.content());
  }

  private Project project(Verdict stack, Map<EditableFile.Id, byte[]> texts) {
    return load(stack, texts)
        .orElseThrow(() ->
            new DriftlineException(
                "After this edit, "
                    + stack.report().id()
                    + " would not load. Change the tag by hand."));
  }

  /** The stack as it would be with these texts. Empty if they break it. */
  private Optional<Project> load(Verdict stack, Map<EditableFile.Id, byte[]> texts) {
    List<EditableFile> touched =
        EditableFile.of(stack, workspace).stream()
            .filter(file -> texts.containsKey(file.id()))
            .toList();
    if (touched.isEmpty()) {
      return stack.source().read().written();
    }
    StackFiles files = stack.source().files();
    Map<Path, byte[]> inSource = new HashMap<>();
    Map<Path, String> onHost = new HashMap<>();
    for (EditableFile file : touched) {
      byte[] text = Objects.requireNonNull(texts.get(file.id()));
      switch (file.kind()) {
        case SOURCE -> inSource.put(file.path(), text);
        case HOST_ENV -> onHost.put(file.path(), new String(text, StandardCharsets.ISO_8859_1));
        case WORKSPACE -> {
          Optional<StackConfig> config = configIn(text, file.path(), stack.report().id());
          if (config.isEmpty()) {
            return Optional.empty();
          }
          files = files.withEnvironment(config.get().environment());
        }
      }
    }
    StackReader usual = Objects.requireNonNull(stack.source().assessor()).readerFor(files.config());
    Function<String, HostFile> hostFiles =
        name -> {
          HostFile file = usual.hostFiles().apply(name);
          return file.withBytes(onHost.getOrDefault(HostTree.path(name), file.bytes()));
        };
    return new StackReader(usual.dialect(), usual.hostPaths(), hostFiles, usual.local())
        .read(files.supplying(inSource))
        .written();
  }

  private Optional<StackConfig> configIn(byte[] text, Path file, StackId stack) {
    try {
      Workspace parsed = Workspaces.parse(text, file, computer);
      return Stream.concat(
              parsed.stacks().stream(), parsed.discovery().settings().values().stream())
          .filter(config -> config.id().equals(stack))
          .findFirst();
    } catch (InputException e) {
      return Optional.empty();
    }
  }

  private static Set<String> variables(Project project, String service) {
    return project.provenance().variableUses().stream()
        .filter(use -> use.path().equals(path(service)))
        .map(VariableUse::variable)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static String image(Project project, String service) {
    return Json.text(project.service(service).path("image"));
  }

  private static List<String> path(String service) {
    return List.of("services", service, "image");
  }
}
