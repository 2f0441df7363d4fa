package dev.driftline.mode.compose.mounts;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.base.Secret;
import dev.driftline.base.Utf8;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.Provenance;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.desired.resolve.DecryptingFiles;
import dev.driftline.desired.source.OverlaidTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Where a bind would mount the operator's own encrypted file, or one that only the overlay has, its
 * plaintext is copied into the container instead. So no secret is written into the operator's
 * folder.
 */
public final class InlinedFiles {
  private final Project project;
  private final DecryptingFiles files;
  private final ObjectNode model;
  private final List<VariableUse> uses = new ArrayList<>();
  private final Map<String, List<Integer>> removedVolumes = new HashMap<>();

  private InlinedFiles(Project project, DecryptingFiles files) {
    this.project = project;
    this.files = files;
    this.model = project.model().deepCopy();
  }

  public static Project apply(
      Project project, DecryptingFiles files, OverlaidTree tree, OwnFolders own) {
    InlinedFiles inlined = new InlinedFiles(project, files);
    for (Bind bind : Bind.in(project)) {
      Path local = bind.local();
      if (local != null && own.mayHold(bind)) {
        // Where the folder has a copy of its own, that one is mounted.
        boolean lacking =
            own.local()
                && tree.localPath(local).isPresent()
                && !tree.disk().isFile(Path.of(bind.source()));
        inlined.inline(bind, local, lacking && bind.readOnly());
      } else if (local == null && own.local() && !bind.isVolume()) {
        inlined.inline(bind, Path.of(bind.source()), false);
      }
    }
    project
        .services()
        .forEach(service ->
            service
                .at("/build/secrets")
                .forEach(use -> inlined.inlineForBuild(use.path("source").asText())));
    return project.with(
        inlined.model, new Shifted(project.provenance(), inlined.removedVolumes), inlined.uses);
  }

  private void inline(Bind bind, Path file, boolean overlaid) {
    Origin origin = bind.origin(project);
    plaintext(file, origin, overlaid)
        .ifPresent(text -> {
          ObjectNode service =
              model.withObjectProperty("services").withObjectProperty(bind.service());
          if (service.path("read_only").asBoolean()) {
            throw needsAFolder(file, origin, "the service is read_only");
          }
          if (!bind.isVolume()) {
            declare(bind.section(), bind.path().get(1), text, origin);
            return;
          }
          List<Integer> removed =
              removedVolumes.computeIfAbsent(bind.service(), _ -> new ArrayList<>());
          int index = Integer.parseInt(bind.path().get(3));
          service.withArrayProperty("volumes").remove(index - removed.size());
          removed.add(index);
          String name = "decrypted-" + bind.service() + "-" + index;
          service
              .withArrayProperty("secrets")
              .addObject()
              .put("source", name)
              .put("target", bind.target());
          declare("secrets", name, text, origin);
        });
  }

  /** A build reads its secrets on this computer. */
  private void inlineForBuild(String name) {
    project
        .provenance()
        .localPath(List.of("secrets", name, "file"))
        .ifPresent(file -> {
          Origin origin = new Origin(file, 0);
          plaintext(file, origin, false).ifPresent(text -> declare("secrets", name, text, origin));
        });
  }

  private void declare(String section, String name, String content, Origin origin) {
    model
        .withObjectProperty(section)
        .withObjectProperty(name)
        .put("content", content)
        .remove("file");
    uses.add(
        VariableUse.secret(List.of(section, name, "content"), name, new Secret(content), origin));
  }

  private Optional<String> plaintext(Path file, Origin origin, boolean overlaid) {
    return files
        .peek(file)
        .filter(_ -> overlaid || files.decrypted().containsKey(file))
        .map(bytes ->
            Utf8.text(bytes).orElseThrow(() -> needsAFolder(file, origin, "it is not text")));
  }

  static InputException needsAFolder(Path file, Origin origin, String why) {
    return new InputException(
        origin,
        "%s is secret, and cannot be copied into the container because %s. Set remote_dir to a folder outside the source, where a sync can deliver the plaintext."
            .formatted(file.getFileName(), why));
  }

  /** Answers for a model from whose lists of volumes some items were taken. */
  private record Shifted(Provenance written, Map<String, List<Integer>> removed)
      implements Provenance {
    @Override
    public Optional<Origin> origin(List<String> path) {
      return written.origin(asWritten(path));
    }

    @Override
    public Set<Path> files(List<String> path) {
      return written.files(asWritten(path));
    }

    @Override
    public List<VariableUse> variableUses() {
      return written.variableUses();
    }

    @Override
    public List<VariableUse> privateValues() {
      return written.privateValues();
    }

    @Override
    public Optional<Path> localPath(List<String> path) {
      return written.localPath(asWritten(path));
    }

    private List<String> asWritten(List<String> path) {
      if (removed.isEmpty()
          || path.size() < 4
          || !path.getFirst().equals("services")
          || !path.get(2).equals("volumes")
          || !path.get(3).matches("\\d+")) {
        return path;
      }
      int index = Integer.parseInt(path.get(3));
      for (int gone : removed.getOrDefault(path.get(1), List.of())) {
        index += gone <= index ? 1 : 0;
      }
      List<String> shifted = new ArrayList<>(path);
      shifted.set(3, Integer.toString(index));
      return shifted;
    }
  }
}
