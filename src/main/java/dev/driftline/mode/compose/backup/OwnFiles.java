package dev.driftline.mode.compose.backup;

import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.backup.DataProbe;
import dev.driftline.actual.backup.Layer;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Slashes;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.mode.compose.check.StackContext;
import dev.driftline.mode.compose.translate.InjectedFile;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What one container wrote to its own layer, and would take with it. */
public record OwnFiles(Container container, Layer layer) {
  /** Less what a sync copies in, and what the stack skips. */
  public static OwnFiles of(Container container, StackContext context, DataProbe probe) {
    Set<String> copiedIn =
        context.desired().service(container.service()).stream()
            .flatMap(service -> service.files().stream())
            .map(InjectedFile::path)
            .collect(Collectors.toSet());
    List<String> skipped = context.config().backup().skip();
    return new OwnFiles(
        container,
        probe.layer(
            container,
            path ->
                copiedIn.contains(path)
                    || skipped.stream().anyMatch(folder -> Slashes.within(path, folder))));
  }

  public boolean isEmpty() {
    return layer.files().isEmpty();
  }

  /** The deepest folder that holds them all. */
  public String folder() {
    String folder = Slashes.parent(layer.files().getFirst());
    while (!Slashes.within(layer.files().getLast(), folder)) {
      folder = Slashes.parent(folder);
    }
    return folder;
  }

  public Backup.Part part() {
    return new Backup.Part(
        "",
        container.service(),
        container.number(),
        "/",
        null,
        container.imageId(),
        container.image(),
        "",
        0);
  }

  public Finding note() {
    return Finding.note(
            Kind.CHANGED,
            "%s has written files outside its mounts: %s. A new container will not have them, so a sync backs them up."
                .formatted(container.name(), layer.describe()))
        .forService(container.service());
  }
}
