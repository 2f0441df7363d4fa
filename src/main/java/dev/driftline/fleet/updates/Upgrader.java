package dev.driftline.fleet.updates;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.distribution.ImageRepository;
import dev.driftline.actual.distribution.Registries;
import dev.driftline.actual.distribution.RegistryException;
import dev.driftline.actual.distribution.RemoteImage;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Platform;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.base.Suggestions;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.updates.Preview;
import dev.driftline.feature.updates.Substitutions;
import dev.driftline.feature.updates.UsedImage;
import dev.driftline.fleet.scan.HostScan;
import dev.driftline.fleet.scan.HostScan.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Drafts upgrades against one read of the whole fleet, as any stack may share the line that
 * changes.
 */
final class Upgrader {
  private final Map<StackId, Verdict> verdicts = new LinkedHashMap<>();
  private final Map<List<Object>, UsedImage> images = new HashMap<>();
  private final List<String> cautions = new ArrayList<>();
  private final TagEdits edits;
  private final Workspace workspace;

  Upgrader(Workspace workspace, List<HostScan> scans, Computer computer) {
    for (HostScan scan : scans) {
      for (Verdict verdict : scan.verdicts()) {
        verdicts.put(verdict.report().id(), verdict);
        Updates.imagesOf(scan, verdict)
            .forEach(image -> images.put(List.of(image.stack(), image.service()), image));
      }
    }
    edits = new TagEdits(workspace, computer);
    this.workspace = workspace;
  }

  /** A stack's hosts that lack the service are passed over. */
  Upgrade draft(List<Target> targets, Registries registries) {
    Map<List<Object>, ImageRepository> repositories = new HashMap<>();
    Function<UsedImage, ImageRepository> repositoryOf =
        image ->
            repositories.computeIfAbsent(
                List.of(image.name().repository(), image.insecure(), image.hostOnly()),
                _ -> image.repositoryIn(registries));
    List<Upgrade.Item> items = new ArrayList<>();
    for (Target target : targets) {
      Verdict stack = loaded(target.stack());
      UsedImage image = images.get(List.of(target.stack(), target.service()));
      if (image != null) {
        items.add(item(image, target.tag(), stack, () -> repositoryOf.apply(image)));
      }
    }
    if (items.isEmpty()) {
      Target first = targets.getFirst();
      List<String> services =
          loaded(first.stack()).report().services().stream().map(ServiceReport::name).toList();
      throw new DriftlineException(
          services.contains(first.service())
              ? first.service()
                  + " has no tag to change: it is built, never pulled, pinned by a digest alone, or not declared."
              : "There is no service \""
                  + first.service()
                  + "\" there."
                  + Suggestions.didYouMean(first.service(), services));
    }
    items.forEach(item -> edits.set(loaded(item.stack()), item.service(), item.to()));
    // Another service that shares the tag would keep its old pin, and so its old image.
    for (UsedImage other : images.values()) {
      if (!other.name().digest().isEmpty()
          && items.stream()
              .noneMatch(item ->
                  item.stack().equals(other.stack()) && item.service().equals(other.service()))) {
        Verdict stack = loaded(other.stack());
        ImageReference now = ImageReference.parse(edits.image(stack, other.service()));
        if (!now.tag().equals(other.name().tag()) && now.digest().equals(other.name().digest())) {
          items.add(item(other, now.tag(), stack, () -> repositoryOf.apply(other)));
        }
      }
    }
    return edit(items);
  }

  /** The way back, from the files as they are now, so that other edits since then stay. */
  Upgrade undo(Upgrade done) {
    return edit(
        done.items().stream()
            .filter(item -> !item.onlyPulls())
            .map(item ->
                new Upgrade.Item(item.stack(), item.service(), item.to(), item.from(), null))
            .toList());
  }

  private Upgrade.Item item(
      UsedImage image, String tag, Verdict stack, Supplier<ImageRepository> source) {
    String name = ImageReference.parse(image.name().repository() + ":" + tag).canonical();
    if (!tag.matches("[\\w.-]+")) {
      throw new DriftlineException("Give a tag alone. A digest that pins the image is kept up.");
    }
    String digest = "";
    Preview preview = null;
    try {
      ImageRepository repository = source.get();
      digest =
          repository
              .digest(tag)
              .orElseThrow(() -> new DriftlineException("The registry has no " + name + "."));
      List<String> selected = new ArrayList<>();
      for (Platform platform : image.platforms()) {
        selected.add(
            repository
                .select(digest, platform)
                .orElseThrow(() ->
                    new DriftlineException(
                        "%s has no image for %s, which %s needs."
                            .formatted(name, platform, image.stack()))));
      }
      Image local = image.local();
      JsonNode service = stack.source().read().written().orElseThrow().service(image.service());
      RemoteImage next = repository.image(selected.getFirst());
      if (local != null) {
        preview =
            Preview.of(
                local.config(),
                Json.strings(local.json().at("/RootFS/Layers")),
                next,
                service,
                stack.secrets());
      } else {
        RemoteImage old = earlier(image, repository);
        preview =
            Preview.of(
                old.config(),
                image.running().isEmpty() ? List.of() : old.layers(),
                next,
                service,
                stack.secrets());
      }
    } catch (RegistryException e) {
      if (digest.isEmpty() && !image.name().digest().isEmpty()) {
        throw new DriftlineException(
            "The image is pinned, and its new digest is not known. " + e.getMessage(), e);
      }
      cautions.add("There is no preview of " + name + ". " + e.getMessage());
    }
    return new Upgrade.Item(
        image.stack(),
        image.service(),
        image.written(),
        Substitutions.retagged(image.written(), tag, digest),
        preview);
  }

  /**
   * For a service whose image the host cannot describe: the one that it runs, or else the one that
   * it declares.
   */
  private static RemoteImage earlier(UsedImage image, ImageRepository repository) {
    return Stream.concat(image.digests().stream(), Stream.of(image.name().digest()))
        .filter(digest -> !digest.isEmpty())
        .findFirst()
        .or(() -> repository.digest(image.name().tag()))
        .flatMap(digest -> repository.select(digest, image.platform()))
        .map(repository::image)
        .orElseThrow(() ->
            new RegistryException(
                "The registry no longer has " + image.written() + " to compare it with."));
  }

  private Upgrade edit(List<Upgrade.Item> items) {
    items.forEach(item -> edits.set(loaded(item.stack()), item.service(), item.to()));
    Map<StackId, Set<String>> toSync = new LinkedHashMap<>();
    for (Upgrade.Item item : items) {
      if (!edits.image(loaded(item.stack()), item.service()).equals(item.to())) {
        throw new DriftlineException(
            "%s of %s shares its tag with another service that was chosen. Choose one version for both."
                .formatted(item.service(), item.stack()));
      }
      if (item.onlyPulls()) {
        toSync.computeIfAbsent(item.stack(), _ -> new TreeSet<>()).add(item.service());
      }
    }
    boolean git = edits.made().stream().anyMatch(made -> made.checkout() != null);
    verdicts.forEach((id, stack) -> {
      if (!Updates.isLoaded(stack)) {
        if (!edits.made().isEmpty()
            && items.stream().anyMatch(item -> mayShare(loaded(item.stack()), stack))) {
          cautions.add(id + " could not be read, and this may change what it should run too.");
        }
        return;
      }
      Set<String> changed = edits.changed(stack, true);
      (git ? edits.changed(stack, false) : changed)
          .forEach(service -> toSync.computeIfAbsent(id, _ -> new TreeSet<>()).add(service));
      items.stream()
          .filter(item -> item.stack().equals(id))
          .forEach(item -> changed.remove(item.service()));
      if (!changed.isEmpty()) {
        cautions.add("This also changes " + String.join(", ", changed) + " of " + id + ".");
      }
      List<String> more = edits.besideImages(stack);
      if (!more.isEmpty()) {
        cautions.add(
            "This changes more than an image in " + id + ": " + String.join(", ", more) + ".");
      }
    });
    toSync.forEach((id, services) -> {
      // An upgrade starts nothing that does not run.
      services.removeIf(service ->
          loaded(id).report().services().stream()
              .noneMatch(each -> each.name().equals(service) && each.sync() != SyncState.MISSING));
      if (!services.isEmpty() && workspace.readOnly(id.host()).isPresent()) {
        cautions.add(id.host() + " is read-only, so " + id + " has to be deployed some other way.");
        services.clear();
      }
    });
    toSync.values().removeIf(Set::isEmpty);
    List<SourceEdit> inPlace =
        edits.made().stream()
            .filter(made -> made.checkout() == null)
            .map(TagEdits.Made::edit)
            .toList();
    return new Upgrade(
        items,
        inPlace.isEmpty() ? null : SourceEdit.all(inPlace, List.of()),
        inGit(),
        toSync,
        cautions.stream().distinct().toList());
  }

  private List<Upgrade.GitEdit> inGit() {
    return edits.made().stream()
        .filter(made -> made.checkout() != null)
        .collect(
            Collectors.groupingBy(
                made -> Objects.requireNonNull(made.checkout()).source(),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(group -> {
          List<String> summaries = group.stream().map(TagEdits.Made::summary).distinct().toList();
          return new Upgrade.GitEdit(
              Objects.requireNonNull(group.getFirst().checkout()),
              SourceEdit.all(group.stream().map(TagEdits.Made::edit).toList(), List.of()),
              "Upgrade "
                  + (summaries.size() == 1
                      ? summaries.getFirst()
                      : summaries.size() + " images\n\n" + String.join("\n", summaries)));
        })
        .toList();
  }

  private static boolean mayShare(Verdict edited, Verdict other) {
    StackConfig one = edited.source().read().config();
    StackConfig two = other.source().read().config();
    return one.id().name().equals(two.id().name()) || one.folder().equals(two.folder());
  }

  private Verdict loaded(StackId id) {
    Verdict stack = verdicts.get(id);
    if (stack == null || !Updates.isLoaded(stack)) {
      throw new DriftlineException(
          stack == null
              ? "The workspace does not declare " + id + "."
              : id + " cannot be upgraded. " + Updates.whyUnknown(stack));
    }
    return stack;
  }
}
