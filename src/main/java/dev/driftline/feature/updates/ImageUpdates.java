package dev.driftline.feature.updates;

import dev.driftline.base.Ages;
import dev.driftline.base.ImageReference;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.UpdateRules.Step;
import dev.driftline.mode.api.ImageUse;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The services that name one image and have the same result: a row of the Updates view and of
 * {@code updates}.
 */
public record ImageUpdates(List<Update> uses) {
  private static final List<Update.State> ORDER =
      List.of(Update.State.AVAILABLE, Update.State.UNKNOWN, Update.State.CURRENT);

  /** Those with offers come first, and those that are current last. */
  public static List<ImageUpdates> of(List<Update> updates) {
    return updates.stream()
        .sorted(
            Comparator.comparing((Update update) -> update.stack().toString())
                .thenComparing(Update::service))
        .collect(
            Collectors.groupingBy(
                update ->
                    Arrays.asList(
                        ImageReference.tryParse(update.image()), update.offers(), update.error()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(ImageUpdates::new)
        .sorted(
            Comparator.comparingInt((ImageUpdates row) -> ORDER.indexOf(row.first().state()))
                .thenComparing(ImageUpdates::name))
        .toList();
  }

  /** It speaks for all of them. */
  public Update first() {
    return uses.getFirst();
  }

  /** Without Docker Hub's name, and with no more of a pin than tells it apart. */
  public String name() {
    return first().image().isEmpty()
        ? "(not read)"
        : first()
            .image()
            .replaceFirst("^docker\\.io/(library/)?", "")
            .replaceFirst("@\\w+:(.{12}).*", "@$1");
  }

  /** Such as {@code proxy on atlas, birch; shop on atlas}. */
  public String users() {
    return uses.stream()
        .map(Update::stack)
        .distinct()
        .collect(
            Collectors.groupingBy(
                StackId::name,
                LinkedHashMap::new,
                Collectors.mapping(StackId::host, Collectors.joining(", "))))
        .entrySet()
        .stream()
        .map(stack -> stack.getKey() + " on " + stack.getValue())
        .collect(Collectors.joining("; "));
  }

  /** The versions that run, which drift can make several; a dash if none does. */
  public String running() {
    return uses.stream()
        .map(Update::running)
        .filter(version -> !version.isEmpty())
        .distinct()
        .reduce((one, other) -> one + ", " + other)
        .orElse("-");
  }

  /** Of the oldest image that runs, such as {@code built 3 days ago}; empty if none says. */
  public String age() {
    return uses.stream()
        .flatMap(use -> Stream.ofNullable(use.built()))
        .min(Comparator.naturalOrder())
        .map(built -> "built " + Ages.since(built))
        .orElse("");
  }

  /** The tag, or the start of a rebuilt tag's digest. */
  public Optional<String> offer(Step step) {
    return Optional.ofNullable(first().offers().get(step))
        .map(offer -> step == Step.DIGEST ? ImageUse.brief(offer) : offer);
  }

  /** Whether it is the same row, whatever a later check found. */
  public boolean isLike(ImageUpdates other) {
    return first().stack().equals(other.first().stack())
        && first().service().equals(other.first().service());
  }
}
