package dev.driftline.feature.updates;

import dev.driftline.actual.distribution.Registries;
import dev.driftline.actual.distribution.RegistryException;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import dev.driftline.desired.workspace.UpdateRules.Step;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Asks the registries about many services: each repository once, and all of them side by side.
 *
 * @param throughHost a tag's digest as the service's engine finds it, for a registry that this
 *     computer cannot reach
 */
public record UpdateCheck(Registries registries, Function<UsedImage, String> throughHost) {
  /** {@code earlier} are the facts of an earlier result. Keeps the order. */
  public UpdateResults run(List<UsedImage> images, Map<String, String> earlier) {
    Map<String, String> facts = new ConcurrentHashMap<>();
    Map<UsedImage, Update> found = Collections.synchronizedMap(new IdentityHashMap<>());
    List<CompletableFuture<?>> jobs = new ArrayList<>();
    images.stream()
        .collect(
            Collectors.groupingBy(image ->
                List.of(
                    image.name().repository(),
                    image.insecure(),
                    image.hostOnly() ? image.stack().host() : "")))
        .values()
        .forEach(group ->
            jobs.add(
                CompletableFuture.runAsync(
                    () -> check(group, earlier, facts, found), Thread::startVirtualThread)));
    jobs.forEach(CompletableFuture::join);
    return new UpdateResults(
        images.stream().map(image -> Objects.requireNonNull(found.get(image))).toList(),
        Map.of(),
        facts);
  }

  private void check(
      List<UsedImage> group,
      Map<String, String> earlier,
      Map<String, String> facts,
      Map<UsedImage, Update> found) {
    RepositoryAnswers repository = null;
    Map<List<Object>, Map<Step, List<String>>> newer = new HashMap<>();
    Map<String, Optional<String>> fromHosts = new HashMap<>();
    for (UsedImage image : group) {
      Map<Step, String> offers = new EnumMap<>(Step.class);
      List<DriftlineException> failures = new ArrayList<>();
      Optional<Instant> built =
          Optional.ofNullable(image.local())
              .flatMap(local -> RepositoryAnswers.date(Json.text(local.json().path("Created"))));
      try {
        repository =
            repository == null
                ? new RepositoryAnswers(image.repositoryIn(registries), earlier, facts)
                : repository;
        RepositoryAnswers answers = repository;
        Offers search = new Offers(image, answers, Instant.now());
        attempt(
            failures, () -> search.rebuilt().ifPresent(digest -> offers.put(Step.DIGEST, digest)));
        NewerTags tags = new NewerTags(image.name().tag(), image.rules());
        if (tags.arePossible()) {
          newer
              .computeIfAbsent(
                  List.of(image.name().tag(), image.rules()), _ -> tags.among(answers.tags()))
              .forEach((step, candidates) ->
                  attempt(
                      failures,
                      () -> search.firstOf(candidates).ifPresent(tag -> offers.put(step, tag))));
        }
        built = image.local() == null ? search.built() : built;
      } catch (DriftlineException e) {
        failures.add(e);
      }
      DriftlineException failure = failures.isEmpty() ? null : failures.getFirst();
      if (failure instanceof RegistryException cause && cause.unreachable() && canAskHost(image)) {
        fromHosts
            .computeIfAbsent(image.written(), _ -> askHost(image))
            .filter(digest ->
                !image.digests().contains(digest) && !image.rules().skip().contains(digest))
            .ifPresent(digest -> offers.put(Step.DIGEST, digest));
      }
      found.put(
          image,
          new Update(
              image.stack(),
              image.service(),
              image.written(),
              version(image),
              built.orElse(null),
              offers,
              failure == null ? null : failure.getMessage(),
              Instant.now(),
              image.basis()));
    }
  }

  /** An engine tells only a digest: no tags, and no date. */
  private static boolean canAskHost(UsedImage image) {
    return image.name().digest().isEmpty()
        && !image.digests().isEmpty()
        && image.rules().minAge().isZero()
        && image.runsItsTag();
  }

  private Optional<String> askHost(UsedImage image) {
    try {
      return Optional.of(throughHost.apply(image));
    } catch (DriftlineException e) {
      return Optional.empty(); // it stays unknown, for the first reason
    }
  }

  /** One question that fails leaves the offers of the others. */
  private static void attempt(List<DriftlineException> failures, Runnable question) {
    try {
      question.run();
    } catch (DriftlineException e) {
      failures.add(e);
    }
  }

  /** The running tag. Behind one such as {@code latest}, the image's label may tell the version. */
  private static String version(UsedImage image) {
    String tag = ImageReference.tryParse(image.running()).map(ImageReference::tag).orElse("");
    String label =
        image.local() == null ? "" : image.local().label("org.opencontainers.image.version");
    return Version.of(tag).isEmpty() && Version.of(label).isPresent()
        ? tag + " (" + label + ")"
        : tag;
  }
}
