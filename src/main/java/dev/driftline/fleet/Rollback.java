package dev.driftline.fleet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.compose.Project;
import dev.driftline.engine.HostReader;
import dev.driftline.git.Checkout;
import dev.driftline.history.DeployedImage;
import dev.driftline.history.Entry;
import dev.driftline.history.History;
import dev.driftline.history.RestorePoint;
import dev.driftline.live.Image;
import dev.driftline.model.DriftlineException;
import dev.driftline.plan.Plan;
import dev.driftline.report.Revision;
import dev.driftline.secrets.SecretNames;
import dev.driftline.workspace.StackConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The return of one stack to an entry of its history, which stands in for the stack's files. */
record Rollback(Entry entry, RestorePoint point, SecretNames names, HostReader host) {
  private static final int FIELDS_NAMED = 4;

  /** Throws a {@link DriftlineException} unless the stack can go back to that entry. */
  static Rollback to(
      long id,
      List<StackConfig> stacks,
      History history,
      SecretNames names,
      Function<String, HostReader> hosts) {
    Entry entry = history.entry(id);
    RestorePoint point =
        history
            .configuration(entry)
            .map(RestorePoint::new)
            .orElseThrow(() ->
                new DriftlineException(
                    "Entry "
                        + id
                        + " did not leave every service running as its files declared, so there is no state to return to."));
    if (stacks.size() != 1 || !stacks.getFirst().id().equals(entry.stack())) {
      throw new DriftlineException(
          "Entry "
              + id
              + " is about "
              + entry.stack()
              + ", and only that stack, while the workspace declares it, can return to it.");
    }
    if (!point.suits(stacks.getFirst())) {
      throw new DriftlineException(
          "The project name or the mode of "
              + entry.stack()
              + " has changed since entry "
              + id
              + ".");
    }
    if (stacks.getFirst().parked()) {
      throw new DriftlineException(
          entry.stack() + " is parked. Remove its state: stopped from the workspace first.");
    }
    return new Rollback(entry, point, names, hosts.apply(entry.stack().host()));
  }

  /** The names under which the host may still have the entry's images. */
  private Set<String> imageNames() {
    return entry.images().stream()
        .filter(image -> image.id() != null)
        .flatMap(image -> Stream.of(image.reference(), image.id(), image.exact()))
        .filter(name -> name != null && !name.contains(" "))
        .collect(Collectors.toSet());
  }

  /** {@code files} loads the stack as it is now, which matters only for its secrets. */
  Project restore(Supplier<Project> files) {
    Project present = null;
    try {
      present = files.get();
    } catch (DriftlineException e) {
      if (point.needsSecrets()) {
        throw new DriftlineException(
            "Entry %d needs secrets, which are resolved from the stack's files, and these do not load. %s"
                .formatted(entry.id(), e.getMessage()),
            e);
      }
    }
    Project project = point.restore(present, names);
    Map<String, Image> held = host.images(imageNames());
    for (DeployedImage image : entry.images()) {
      if (project.service(image.service()) instanceof ObjectNode service) {
        service.put("image", nameOf(image, held)).remove(List.of("build", "pull_policy"));
      }
    }
    return project;
  }

  /** The repository as the entry had it; null if the mirror lacks that commit. */
  @Nullable RewoundTree rewind(Checkout latest) {
    return Optional.ofNullable(entry.start().commit())
        .flatMap(latest::at)
        .map(earlier -> new RewoundTree(earlier, latest, point.secretFiles()))
        .orElse(null);
  }

  Plan explain(Plan plan) {
    if (plan.operations().isEmpty()) {
      return plan;
    }
    List<String> cautions = new ArrayList<>();
    cautions.add(
        "Data is not restored: volumes keep what was written since %s, which an older image may not understand."
            .formatted(entry.localTime()));
    List<String> fields = point.secretFields();
    if (point.needsSecrets() || !point.secretFiles().isEmpty()) {
      cautions.add(
          "Secrets have their present values, not those of entry "
              + entry.id()
              + (fields.isEmpty()
                  ? ""
                  : ": " + String.join(", ", fields.stream().limit(FIELDS_NAMED).toList()))
              + (fields.size() > FIELDS_NAMED ? " and more." : "."));
    }
    Revision revision = plan.before().details().revision();
    if (point.namesFiles()
        && (revision == null || !revision.commit().id().equals(entry.start().commit()))) {
      cautions.add("Mounted files, and configs that come from files, have their present content.");
    }
    entry.images().stream()
        .filter(image -> image.id() == null && image.digest() == null)
        .forEach(image ->
            cautions.add(
                "%s had no digest, so each node runs whatever it has as %s now."
                    .formatted(image.service(), image.reference())));
    cautions.add("The stack's files stay as they are, and the next sync returns to them.");
    cautions.addAll(plan.cautions());
    return new Plan(
        plan.before(), plan.options(), plan.basis(), plan.operations(), plan.leftAlone(), cautions);
  }

  /** The tag is kept while it names the same image, so that such a service needs no restart. */
  private String nameOf(DeployedImage image, Map<String, Image> held) {
    String id = image.id();
    if (id == null) {
      return image.exact();
    }
    return Stream.of(image.reference(), image.exact(), id)
        .filter(name -> Optional.ofNullable(held.get(name)).map(Image::id).equals(Optional.of(id)))
        .findFirst()
        .or(() -> Optional.ofNullable(image.digest()).map(image::pinned))
        .orElseThrow(() ->
            new DriftlineException(
                "The image that %s ran, %s, is gone from the host, and it came from no registry."
                    .formatted(image.service(), image.exact())));
  }
}
