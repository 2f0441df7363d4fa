package dev.driftline.ui.state;

import dev.driftline.model.ImageReference;
import dev.driftline.model.Worded;
import dev.driftline.report.FieldComparison;
import dev.driftline.report.Finding;
import dev.driftline.report.Kind;
import dev.driftline.report.Report;
import java.util.Locale;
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
        ? Optional.of(difference(field.desired().text(), field.actual().text()))
        : Optional.empty();
  }

  /** The cases that no single field shows. */
  public static Optional<ImageCase> of(Finding finding) {
    if (finding.kind() != Kind.IMAGE || finding.isDrift()) {
      return Optional.empty();
    }
    String message = finding.message().toLowerCase(Locale.ROOT);
    if (message.contains("update available")) {
      return Optional.of(UPDATE_AVAILABLE);
    }
    return message.contains("different image") ? Optional.of(VARIES_BY_HOST) : Optional.empty();
  }

  static String summariseUpdates(Report report) {
    long updates =
        report.stacks().stream()
            .flatMap(stack -> stack.findings().stream())
            .filter(finding -> of(finding).equals(Optional.of(UPDATE_AVAILABLE)))
            .count();
    return Words.count(updates, "image update") + " found.";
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
