package dev.driftline.mode.swarm.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.Ignores;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.base.Shown;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.drift.fields.Pair;
import dev.driftline.drift.fields.Value;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.FieldComparison.Verdict;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.swarm.spec.Place;
import dev.driftline.mode.swarm.spec.ServiceImage;
import dev.driftline.mode.swarm.spec.ServiceMode;
import dev.driftline.mode.swarm.spec.SpecPaths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One service's desired spec beside its live one. Both refer to other objects by name. */
public final class SpecComparison {
  private static final String IMAGE = "image";

  private record Row(FieldComparison shown, Consumer<ObjectNode> fix) {}

  private final Inventory manager;
  private final Place place;
  private final ObjectNode desired;
  private final ObjectNode live;
  private final List<Row> rows = new ArrayList<>();

  public SpecComparison(
      Project project,
      String service,
      ObjectNode desired,
      ObjectNode live,
      boolean tagMoved,
      Ignores ignores,
      Inventory manager) {
    this.manager = manager;
    this.place = Place.of(project, service);
    this.desired = desired;
    this.live = live;
    FieldComparison image = image();
    rows.add(
        tagMoved && !image.differs()
            ? new Row(moved(image), SpecComparison::forceUpdate)
            : new Row(image, target -> ServiceImage.copy(desired, target)));
    boolean sameMode = ServiceMode.of(desired) == ServiceMode.of(live);
    for (SpecCatalogue.Row field : SpecCatalogue.FIELDS) {
      if (sameMode
          || !Set.of(SpecCatalogue.REPLICAS, SpecCatalogue.CONCURRENCY).contains(field.name())) {
        compare(field);
      }
    }
    rows.replaceAll(row -> {
      String field = row.shown().field();
      String written = service + "." + SpecCatalogue.WRITTEN_AS.getOrDefault(field, field);
      String name = ignores.covers(written) ? written : service + "." + field;
      return row.shown().differs() ? new Row(row.shown().under(ignores, name), row.fix()) : row;
    });
  }

  public static boolean isReplicas(FieldComparison field) {
    return field.field().equals(SpecCatalogue.REPLICAS);
  }

  /** Makes Swarm replace the tasks, though nothing else in the spec changes. */
  public static void forceUpdate(ObjectNode spec) {
    ObjectNode task = spec.withObject(SpecPaths.TASK);
    task.put("ForceUpdate", task.path("ForceUpdate").asLong() + 1);
  }

  public List<FieldComparison> fields() {
    return rows.stream().map(Row::shown).toList();
  }

  /**
   * The live spec with only the chosen differences put right. Whatever else it holds stays as it is
   * spelled, since any change to the task template replaces the tasks.
   */
  public ObjectNode fixed(Collection<FieldComparison> chosen) {
    ObjectNode target = live.deepCopy();
    Json.stringMap(desired.path("Labels"))
        .forEach((key, value) -> {
          if (key.startsWith(DriftlineLabels.PREFIX)) {
            target.withObject("/Labels").put(key, value);
          }
        });
    Set<String> names = chosen.stream().map(FieldComparison::field).collect(Collectors.toSet());
    rows.stream()
        .filter(row -> names.contains(row.shown().field()))
        .forEach(row -> row.fix().accept(target));
    for (String policy : List.of("UpdateConfig", "RollbackConfig")) {
      if (ServiceMode.of(target).isJob()) {
        target.remove(policy); // a job can have none
      } else if (target.get(policy) instanceof ObjectNode config && !config.has("Parallelism")) {
        config.put("Parallelism", 1); // left out, it would mean all at once
      }
    }
    return target;
  }

  private void compare(SpecCatalogue.Row field) {
    Map<String, Value> wanted = field.field().read(desired);
    Map<String, Value> found = field.field().read(live);
    for (String key : Rows.keys(wanted, found)) {
      FieldComparison row =
          new Pair(
                  wanted.getOrDefault(key, field.fallback()),
                  found.getOrDefault(key, field.fallback()),
                  null)
              .judge(
                  key.isEmpty() ? field.name() : field.name() + "." + key,
                  wanted.containsKey(key) ? origin(field.name(), key) : null,
                  Optional::empty,
                  () -> remedy(field, key));
      if (row != null) {
        rows.add(new Row(explained(row), target -> field.field().copy(key, desired, target)));
      }
    }
  }

  private Remedy remedy(SpecCatalogue.Row field, String key) {
    if (field.field().equals(SpecCatalogue.VOLUMES) && leavesData(key)) {
      return Remedy.MANUAL;
    }
    String pointer = field.field().place().toString();
    boolean replacesTasks =
        field.name().equals(SpecCatalogue.MODE)
            || pointer.startsWith("/EndpointSpec")
            || (pointer.startsWith(SpecPaths.TASK) && !pointer.startsWith(SpecPaths.PLACEMENT));
    return replacesTasks ? Remedy.RECREATE : Remedy.UPDATE;
  }

  private boolean leavesData(String target) {
    Optional<String> next =
        SpecCatalogue.VOLUMES.find(target, desired).findFirst().map(SpecText::mountSource);
    return SpecCatalogue.VOLUMES
        .find(target, live)
        .findFirst()
        .filter(mount ->
            !mount.path("ReadOnly").asBoolean() && !Json.text(mount.path("Source")).isEmpty())
        .map(SpecText::mountSource)
        .filter(source -> !next.equals(Optional.of(source)))
        .isPresent();
  }

  private FieldComparison explained(FieldComparison row) {
    if (row.differs() && row.field().equals(SpecCatalogue.START_INTERVAL) && !manager.speaks(44)) {
      return row.judged(Verdict.NOT_COMPARED, Remedy.NONE)
          .withNote("It needs Docker Engine 25, so this manager discards it.");
    }
    if (row.remedy() == Remedy.MANUAL) {
      return row.withNote("The service would start without the data of this writable mount.");
    }
    return row.differs() && row.field().equals(SpecCatalogue.MODE)
        ? row.withNote("Swarm cannot change a service's mode, so it is removed and created again.")
        : row;
  }

  private FieldComparison image() {
    String wanted = ServiceImage.written(desired);
    String found = ServiceImage.of(live);
    String named = wanted.contains("@") ? found : ServiceImage.unpinned(found);
    Origin origin = origin(IMAGE, "");
    if (!ImageReference.same(wanted, named)) {
      return Rows.of(IMAGE, wanted, found, Remedy.RECREATE, origin);
    }
    boolean respelled = !wanted.equals(named);
    String pinned =
        named.equals(found)
            ? null
            : "Swarm pinned the tag to " + found.substring(named.length() + 1) + ".";
    return new FieldComparison(
        IMAGE,
        Shown.of(wanted),
        Shown.of(named),
        respelled ? Verdict.RESPELLED : Verdict.MATCHES,
        Remedy.NONE,
        origin,
        respelled ? "Both mean " + ImageReference.parse(wanted).canonical() + "." : pinned);
  }

  private static FieldComparison moved(FieldComparison image) {
    return image
        .judged(Verdict.DIFFERS, Remedy.RECREATE)
        .withNote("The tag has moved on this host: it now names another image than a task runs.");
  }

  private @Nullable Origin origin(String name, String key) {
    return Stream.of(SpecCatalogue.WRITTEN_AS.getOrDefault(name, name), name)
        .map(path -> place.then(List.of(path.split("\\.", -1))))
        .flatMap(section -> Stream.of(section.then(List.of(key)), section))
        .flatMap(candidate -> Stream.ofNullable(candidate.origin()))
        .findFirst()
        .orElse(null);
  }
}
