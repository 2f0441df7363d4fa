package dev.driftline.feature.updates;

import dev.driftline.base.Hashes;
import dev.driftline.base.StackId;
import dev.driftline.base.Worded;
import dev.driftline.desired.workspace.UpdateRules.Step;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.mode.api.ImageUse;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a check found for one service on one host.
 *
 * @param service empty, as {@code image} is, for a stack that could not be read
 * @param image as the files name it
 * @param running the version that runs; empty if none does
 * @param built when the running image was built, if it says
 * @param offers a tag for each step, and a digest for {@link Step#DIGEST}
 * @param error why there may be more to offer
 */
public record Update(
    StackId stack,
    String service,
    String image,
    String running,
    @Nullable Instant built,
    Map<Step, String> offers,
    @Nullable String error,
    Instant checkedAt,
    String basis) {
  /** The field of its findings. */
  public static final String FIELD = "image.update";

  private static final String OUTDATED = "The service has changed since the check.";

  /** Only a registry's answer makes an image current. */
  public enum State implements Worded {
    CURRENT,
    AVAILABLE,
    UNKNOWN
  }

  public static Update unread(StackId stack, String why) {
    return new Update(stack, "", "", "", null, Map.of(), why, Instant.now(), "");
  }

  /** For a service whose image's name is masked. */
  public static Update unnamed(StackId stack, ServiceReport service) {
    return new Update(
        stack,
        service.name(),
        String.valueOf(service.desiredImage()),
        "",
        null,
        Map.of(),
        "Its name is not valid or holds a secret, so no registry is asked.",
        Instant.now(),
        basisOf(service));
  }

  /** A digest of what a service declares and runs. A result holds for as long as this stays. */
  public static String basisOf(ServiceReport service) {
    return Hashes.sha256(
        service.desiredImage()
            + service.containers().stream()
                .map(each -> each.image() + " " + each.imageId())
                .distinct()
                .sorted()
                .toList());
  }

  public State state() {
    if (!offers.isEmpty()) {
      return State.AVAILABLE;
    }
    return error == null ? State.CURRENT : State.UNKNOWN;
  }

  public boolean holdsFor(StackReport report) {
    return report.services().stream()
        .anyMatch(each -> each.name().equals(service) && basisOf(each).equals(basis));
  }

  /** For a service that has changed since the check. */
  public Update outdated() {
    return new Update(stack, service, image, running, built, Map.of(), OUTDATED, checkedAt, basis);
  }

  public boolean isOutdated() {
    return OUTDATED.equals(error);
  }

  /** Empty if it is current, or if the stack's own findings say why it is unknown. */
  public Optional<Finding> finding() {
    if (state() == State.CURRENT || service.isEmpty()) {
      return Optional.empty();
    }
    String offered =
        new TreeMap<>(offers)
            .entrySet().stream()
                .map(offer ->
                    offer.getKey() == Step.DIGEST
                        ? "a rebuilt tag (" + ImageUse.brief(offer.getValue()) + ")"
                        : offer.getValue())
                .collect(Collectors.joining(", "));
    Finding finding =
        offers.isEmpty()
            ? Finding.warning(Kind.IMAGE, "Could not check " + image + " for an update. " + error)
            : Finding.note(Kind.IMAGE, "Update available for " + image + ": " + offered + ".");
    return Optional.of(finding.forService(service).onField(FIELD, null, null));
  }
}
