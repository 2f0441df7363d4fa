package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Ignores;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Formats;
import dev.driftline.drift.fields.Pair;
import dev.driftline.drift.fields.Value;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.FieldComparison.Verdict;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.compose.translate.ContainerRequest;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.DesiredStack;
import dev.driftline.mode.compose.translate.InjectedFile;
import dev.driftline.mode.compose.translate.Siblings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Compares one stack's services with containers, and works out the requests that correct them. */
public record ContainerComparer(
    DesiredStack stack, LiveHost host, Siblings siblings, Ignores ignores) {

  private record Row(Field field, String key, FieldComparison result) {}

  /**
   * Every field that is set on either side, the image first, with values not yet masked. A remedy
   * is {@code UPDATE}, {@code RECREATE}, or {@code MANUAL} where a replacement would start without
   * the data of a writable mount.
   */
  public List<FieldComparison> compare(DesiredService service, Container container) {
    Comparison comparison = new Comparison(stack, host, siblings, service, container);
    return Stream.of(
            Stream.of(image(comparison)),
            rows(comparison).stream().map(Row::result),
            DroppedFiles.of(comparison).map(row -> unlessIgnored(comparison, row)))
        .flatMap(rows -> rows)
        .toList();
  }

  /** The desired side alone, for a service that has no container. */
  public List<FieldComparison> describe(DesiredService service) {
    Comparison comparison = new Comparison(stack, host, siblings, service, null);
    List<FieldComparison> rows = new ArrayList<>(List.of(ImageComparison.of(comparison)));
    for (Field field : Catalogue.FIELDS) {
      new TreeMap<>(field.slot().read(comparison.desired()))
          .forEach((key, value) ->
              rows.add(
                  new FieldComparison(
                      field.name(key),
                      value.shown(),
                      null,
                      Verdict.MATCHES,
                      Remedy.NONE,
                      Origins.find(comparison, field.attributes(), key),
                      null)));
    }
    return List.copyOf(rows);
  }

  /** The body for {@code /update} that corrects every field whose remedy is {@code UPDATE}. */
  public ObjectNode update(DesiredService service, Container container) {
    Comparison comparison = new Comparison(stack, host, siblings, service, container);
    ObjectNode request = Json.object();
    Set<String> changed = new HashSet<>();
    for (Row row : rows(comparison)) {
      if (row.result().remedy() == Remedy.UPDATE) {
        row.field().slot().copy(row.key(), comparison.desired(), request);
        changed.add(row.field().name());
      }
    }
    ObjectNode update = request.withObjectProperty("HostConfig");
    if (changed.contains("pids_limit") && update.path("PidsLimit").asLong() <= 0) {
      update.put("PidsLimit", -1);
    }
    if (changed.contains("restart") && update.at("/RestartPolicy/Name").asText().isEmpty()) {
      update.putObject("RestartPolicy").put("Name", "no");
    }
    if (changed.contains("mem_limit") || changed.contains("memswap_limit")) {
      // The engine checks each against the other, and does not derive swap again.
      ObjectNode wanted =
          replacement(service, service.requests().create(container.number(), siblings), container)
              .body();
      long memory = wanted.at("/HostConfig/Memory").asLong();
      long swap =
          wanted.at("/HostConfig/MemorySwap").asLong(Defaults.swap(host.inventory(), memory));
      update.put("Memory", memory).put("MemorySwap", swap);
    }
    return update;
  }

  /**
   * The request with the old container's anonymous volumes and the values of ignored fields. It
   * also keeps the {@code working_dir} label, and the variables that a client added.
   */
  public ContainerRequest replacement(
      DesiredService service, ContainerRequest request, Container old) {
    Comparison comparison = new Comparison(stack, host, siblings, service, old);
    ObjectNode body = request.body().deepCopy().put("Name", request.name());
    if (image(comparison).isExcused()) {
      body.put("Image", ImageComparison.running(comparison));
    }
    for (Row row : rows(comparison)) {
      boolean added =
          row.result().verdict() == Verdict.NOT_COMPARED
              && row.field().name().equals("environment.*")
              && Caveats.ADDED_VARIABLE
                  .about(comparison, row.key(), row.result().desired() != null)
                  .isPresent();
      if (added || row.result().isExcused()) {
        row.field().slot().copy(row.key(), comparison.live(), body);
      }
    }
    MountCarrier.carry(comparison, body);
    if (old.hasLabel(ComposeLabels.WORKING_DIR)) {
      body.withObjectProperty("Labels")
          .put(ComposeLabels.WORKING_DIR, old.label(ComposeLabels.WORKING_DIR));
    }
    return new ContainerRequest(body.remove("Name").asText(), body);
  }

  /** The files to copy into a replacement: an ignored one keeps the old container's content. */
  public List<InjectedFile> replacementFiles(DesiredService service, Container old) {
    Comparison comparison = new Comparison(stack, host, siblings, service, old);
    return service.files().stream()
        .flatMap(file -> {
          String target = Formats.cleanPath(file.path());
          String section = MountSlot.attributeOf(comparison, target);
          String field = section + "." + new MountSlot(section).key(target);
          return ignores.covers(service.name(), field)
              ? InjectedFiles.kept(comparison, file).stream()
              : Stream.of(file);
        })
        .toList();
  }

  private FieldComparison image(Comparison comparison) {
    return unlessIgnored(comparison, ImageComparison.of(comparison));
  }

  private List<Row> rows(Comparison comparison) {
    List<Row> rows = new ArrayList<>();
    for (Field field : Catalogue.FIELDS) {
      Map<String, Value> declared = field.slot().read(comparison.desired());
      Map<String, Value> live = field.slot().read(comparison.live());
      if (declared.isEmpty() && live.isEmpty()) {
        continue;
      }
      Map<String, Value> defaults = field.slot().read(comparison.defaults());
      Set<String> keys = new TreeSet<>(declared.keySet());
      keys.addAll(live.keySet());
      for (String key : keys) {
        boolean isDeclared = declared.containsKey(key);
        FieldComparison result =
            new Pair(declared.get(key), live.get(key), defaults.get(key))
                .judge(
                    field.name(key),
                    isDeclared ? Origins.find(comparison, field.attributes(), key) : null,
                    () -> field.caveat().about(comparison, key, isDeclared),
                    () -> field.fix().of(comparison, key));
        if (result != null) {
          rows.add(new Row(field, key, unlessIgnored(comparison, result)));
        }
      }
    }
    return rows;
  }

  private FieldComparison unlessIgnored(Comparison comparison, FieldComparison row) {
    boolean unequal =
        row.differs() || (row.verdict() == Verdict.NOT_COMPARED && row.actual() != null);
    return unequal ? row.under(ignores, comparison.service().name() + "." + row.field()) : row;
  }
}
