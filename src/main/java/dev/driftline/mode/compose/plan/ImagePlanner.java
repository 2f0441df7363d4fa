package dev.driftline.mode.compose.plan;

import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.mode.compose.check.ServiceAssessment;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.plan.ComposeOperation.Build;
import dev.driftline.mode.compose.plan.ComposeOperation.Pull;
import dev.driftline.mode.compose.translate.DesiredService;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Decides which images to pull or build. A stack that is in sync gets none unless asked. */
final class ImagePlanner {
  private static final Pattern INTERVAL_PART = Pattern.compile("(\\d{1,9})([wdhms])");

  private final StackAssessment stack;
  private final PlanOptions options;

  ImagePlanner(StackAssessment stack, PlanOptions options) {
    this.stack = stack;
    this.options = options;
  }

  static String key(String image) {
    return ImageReference.tryParse(image).map(ImageReference::canonical).orElse(image);
  }

  /** By {@link #key}. {@code renewed} are the services that will get a new container. */
  Map<String, ComposeOperation> plan(Set<String> renewed, Set<String> blocked) {
    Map<String, ComposeOperation> operations = new LinkedHashMap<>();
    for (ServiceAssessment service : stack.services()) {
      boolean asked =
          options.includes(service.name())
              && service.service().replicas() > 0
              && (!service.finishedAndGone() || renewed.contains(service.name()));
      if (!blocked.contains(service.name())
          && !service.keepsImage()
          && (asked || renewed.contains(service.name()))) {
        fetch(service, asked, renewed.contains(service.name()))
            .ifPresent(operation -> add(operations, key(service.service().image()), operation));
      }
    }
    stack.services().stream()
        .filter(service -> renewed.contains(service.name()) && !blocked.contains(service.name()))
        .flatMap(service -> service.service().otherImages())
        .filter(image -> stack.context().host().image(image).isEmpty())
        .forEach(image -> operations.putIfAbsent(key(image), obtain(image)));
    return operations;
  }

  /** An image is fetched once, but pulled for each platform. */
  private static void add(
      Map<String, ComposeOperation> operations, String key, ComposeOperation operation) {
    if (operations.putIfAbsent(key, operation) instanceof Pull first
        && operation instanceof Pull pull
        && !first.platform().equals(pull.platform())) {
      operations.putIfAbsent(key + " " + pull.platform(), pull);
    }
  }

  private ComposeOperation obtain(String image) {
    String reason = "a hook or a mount needs it";
    return builder(image)
        .<ComposeOperation>map(builder -> new Build(builder, options.pull(), reason))
        .orElseGet(() -> new Pull(image, "", reason, null));
  }

  private Optional<ComposeOperation> fetch(
      ServiceAssessment assessed, boolean asked, boolean renewed) {
    DesiredService service = assessed.service();
    Optional<Image> image =
        stack
            .context()
            .host()
            .image(service.image())
            .filter(found -> found.runsOn(service.platform()));
    String policy = Json.text(service.definition().path("pull_policy"));
    Optional<DesiredService> builder = builder(service);
    String lack =
        "the host does not have it"
            + (service.platform().isEmpty() ? "" : " for " + service.platform());
    Optional<String> lacking = Optional.of(lack).filter(_ -> renewed && image.isEmpty());
    // As for Compose, an image that has a name is looked for in its registry before it is built.
    boolean pulls =
        !policy.equals("never")
            && (builder.isEmpty()
                || (service.definition().has("image")
                    && !policy.equals("build")
                    && (image.isEmpty() || !policy.isEmpty())));
    Optional<Build> build =
        builder.flatMap(from ->
            reasonToBuild(assessed, asked)
                .or(() -> lacking.filter(_ -> !pulls))
                .or(() ->
                    Optional.of("pull_policy is build")
                        .filter(_ -> renewed && policy.equals("build")))
                .map(why -> new Build(from, options.pull(), why)));
    if (build.isPresent() || !pulls) {
      return build.map(ComposeOperation.class::cast);
    }
    Build fallback = builder.map(from -> new Build(from, options.pull(), lack)).orElse(null);
    return lacking
        .or(() -> reasonToPull(policy, image, asked, renewed))
        .map(why ->
            new Pull(
                service.image(),
                service.platform(),
                why + (fallback == null ? "" : "; it is built if the pull fails"),
                fallback));
  }

  private Optional<String> reasonToBuild(ServiceAssessment service, boolean asked) {
    return Optional.ofNullable(service.staleBuild())
        .or(() -> Optional.of("a build was asked for").filter(_ -> options.build()))
        .filter(_ -> asked);
  }

  private Optional<String> reasonToPull(
      String policy, Optional<Image> image, boolean asked, boolean renewed) {

    if (asked && options.pull()) {
      return Optional.of("a pull was asked for");
    }
    return renewed && due(policy, image.orElseThrow())
        ? Optional.of("pull_policy is " + policy)
        : Optional.empty();
  }

  private boolean due(String policy, Image image) {
    Instant now = Timestamps.read(stack.context().inventory().info().path("SystemTime"));
    Duration age =
        Duration.between(Timestamps.read(image.json().path("Metadata").path("LastTagTime")), now);
    return switch (policy) {
      case "always" -> true;
      case "daily" -> age.toDays() >= 1;
      case "weekly" -> age.toDays() >= 7;
      default -> policy.startsWith("every_") && age.toSeconds() >= seconds(policy);
    };
  }

  private static long seconds(String policy) {
    return INTERVAL_PART
        .matcher(policy)
        .results()
        .mapToLong(part ->
            Long.parseLong(part.group(1))
                * switch (part.group(2)) {
                  case "w" -> 604_800;
                  case "d" -> 86_400;
                  case "h" -> 3_600;
                  case "m" -> 60;
                  default -> 1;
                })
        .sum();
  }

  /** The service itself, or else another that builds the image which it runs. */
  private Optional<DesiredService> builder(DesiredService service) {
    return service.definition().has("build") ? Optional.of(service) : builder(service.image());
  }

  private Optional<DesiredService> builder(String image) {
    return stack.context().desired().services().stream()
        .filter(
            other -> other.definition().has("build") && ImageReference.same(other.image(), image))
        .findFirst();
  }
}
