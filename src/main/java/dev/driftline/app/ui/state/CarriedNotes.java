package dev.driftline.app.ui.state;

import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What only a read of the whole fleet can say about an image. */
final class CarriedNotes {
  private CarriedNotes() {}

  /** Adds the notes of {@code earlier} about each service that still runs the same images. */
  static StackReport onto(StackReport fresh, List<StackReport> earlier) {
    List<Finding> notes =
        earlier.stream()
            .filter(old -> old.id().equals(fresh.id()))
            .flatMap(old ->
                old.findings().stream()
                    .filter(note ->
                        ImageCase.of(note).equals(Optional.of(ImageCase.VARIES_BY_HOST))
                            && !fresh.findings().contains(note))
                    .filter(note -> images(old, note).equals(images(fresh, note))))
            .toList();
    return notes.isEmpty() ? fresh : fresh.plus(notes);
  }

  private static Set<String> images(StackReport stack, Finding note) {
    return stack.services().stream()
        .filter(service -> service.name().equals(note.service()))
        .flatMap(service -> service.containers().stream())
        .map(ContainerReport::imageId)
        .collect(Collectors.toSet());
  }
}
