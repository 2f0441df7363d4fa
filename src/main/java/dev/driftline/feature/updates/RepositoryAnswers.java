package dev.driftline.feature.updates;

import dev.driftline.actual.distribution.ImageRepository;
import dev.driftline.actual.distribution.RegistryException;
import dev.driftline.actual.state.Platform;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One repository during one check, which is asked each question once. What it said of a digest
 * never changes, and is kept for later checks: Docker Hub counts reading a manifest as a pull.
 */
final class RepositoryAnswers {
  /** Reproducible builds date an image to 1970 or 1980. */
  private static final Instant EARLIEST = Instant.parse("2000-01-01T00:00:00Z");

  private final ImageRepository repository;
  private final Map<String, String> earlier;
  private final Map<String, String> facts;
  private final Map<String, String> digests = new HashMap<>();
  private final Map<String, RegistryException> failures = new HashMap<>();
  private @Nullable List<String> tags;

  /** {@code facts} gets those that this check uses. */
  RepositoryAnswers(
      ImageRepository repository, Map<String, String> earlier, Map<String, String> facts) {
    this.repository = repository;
    this.earlier = earlier;
    this.facts = facts;
  }

  /** Empty for a date that is missing or made up. */
  static Optional<Instant> date(String created) {
    try {
      return Optional.of(OffsetDateTime.parse(created).toInstant()).filter(EARLIEST::isBefore);
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  List<String> tags() {
    if (tags == null) {
      tags = ask("the tags", repository::tags);
    }
    return tags;
  }

  Optional<String> digest(String tag) {
    return present(
        digests.computeIfAbsent(tag, _ -> ask(tag, () -> repository.digest(tag).orElse(""))));
  }

  Optional<String> select(String digest, Platform platform) {
    return present(
        fact(digest + " " + platform, () -> repository.select(digest, platform).orElse("")));
  }

  String id(String selected) {
    return fact(selected + " id", () -> repository.image(selected).id());
  }

  Optional<Instant> created(String selected) {
    return date(
        fact(
            selected + " created",
            () -> date(repository.image(selected).created()).map(Instant::toString).orElse("")));
  }

  private String fact(String key, Supplier<String> question) {
    String known = facts.getOrDefault(key, earlier.get(key));
    String value = known == null ? ask(key, question) : known;
    facts.put(key, value);
    return value;
  }

  private <T> T ask(String key, Supplier<T> question) {
    RegistryException failed = failures.get(key);
    if (failed != null) {
      throw failed;
    }
    try {
      return question.get();
    } catch (RegistryException e) {
      failures.put(key, e);
      throw e;
    }
  }

  private static Optional<String> present(String text) {
    return Optional.of(text).filter(_ -> !text.isEmpty());
  }
}
