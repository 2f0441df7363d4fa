package dev.driftline.app.ui.state;

import dev.driftline.base.ImageReference;
import dev.driftline.base.Shown;
import dev.driftline.base.Worded;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.feature.updates.Update;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The ways in which an image can be other than it seems. Each has its own name in the window. */
public enum ImageCase implements Worded {
  RESPELLED,
  DIFFERENT_TAG,
  DIFFERENT_IMAGE,
  MOVED_TAG,
  VARIES_BY_HOST,
  UPDATE_AVAILABLE;

  public static Optional<ImageCase> of(FieldComparison field) {
    if (!field.field().equals("image") || field.desired() == null || field.actual() == null) {
      return Optional.empty();
    }
    if (field.verdict() == FieldComparison.Verdict.RESPELLED) {
      return Optional.of(RESPELLED);
    }
    return field.differs()
        ? Optional.of(difference(reference(field.desired()), reference(field.actual())))
        : Optional.empty();
  }

  /** The case of whichever field is the image. */
  public static Optional<ImageCase> among(List<FieldComparison> fields) {
    for (FieldComparison field : fields) {
      if (field.field().equals("image")) {
        return of(field);
      }
    }
    return Optional.empty();
  }

  /** The cases that no compared field shows. */
  public static Optional<ImageCase> of(Finding finding) {
    return switch (Objects.requireNonNullElse(finding.field(), "")) {
      case "image.hosts" -> Optional.of(VARIES_BY_HOST);
      case Update.FIELD -> Optional.of(UPDATE_AVAILABLE);
      default -> Optional.empty();
    };
  }

  /** Where a tag has moved, each side is followed by its image's ID. */
  private static String reference(Shown side) {
    return side.text().split(" ", 2)[0];
  }

  private static ImageCase difference(String desired, String actual) {
    if (ImageReference.same(desired, actual)) {
      return MOVED_TAG;
    }
    Optional<String> repository = ImageReference.tryParse(desired).map(ImageReference::repository);
    return repository.isPresent()
            && repository.equals(ImageReference.tryParse(actual).map(ImageReference::repository))
        ? DIFFERENT_TAG
        : DIFFERENT_IMAGE;
  }
}
