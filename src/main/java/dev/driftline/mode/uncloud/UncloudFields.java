package dev.driftline.mode.uncloud;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Ignores;
import dev.driftline.base.Shown;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.compose.compare.ContainerComparer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares a container with its service, allowing for what Uncloud adds. */
final class UncloudFields {
  /**
   * Uncloud's own. Ports are compared by its label, which also holds those that its proxy serves.
   */
  private static final Pattern ADDED =
      Pattern.compile(
          "container_name|hostname|dns|dns_search|dns_opt|ports|expose|labels\\.uncloud\\..*|networks\\.uncloud\\..*|environment\\."
              + Machine.ID_VARIABLE);

  private final UncloudProject stack;
  private final Ignores ignores;
  private final ContainerComparer comparer;

  UncloudFields(UncloudProject stack, LiveHost host) {
    this.stack = stack;
    this.ignores = stack.config().ignores();
    this.comparer =
        new ContainerComparer(stack.plain(), host, stack.machine()::containers, ignores);
  }

  List<FieldComparison> compare(UncloudService service, Container container) {
    List<FieldComparison> fields = new ArrayList<>();
    for (FieldComparison field : comparer.compare(stack.plain(service), container)) {
      if (field.field().equals("image") && service.tagIsMadeUp()) {
        fields.add(
            new FieldComparison(
                "image",
                Shown.of(service.definition().path("image").asText("(built)")),
                field.actual(),
                FieldComparison.Verdict.NOT_COMPARED,
                Remedy.NONE,
                field.origin(),
                "uc makes up its tag as it deploys."));
      } else if (!isAdded(field)) {
        // uc never updates in place.
        fields.add(
            field.remedy() != Remedy.UPDATE
                ? field
                : field.judged(field.verdict(), Remedy.RECREATE));
      }
    }
    String mode = service.global() ? "global" : "replicated";
    String liveMode = container.labelsNode().path("uncloud.service.mode").asText("replicated");
    fields.add(row(service, "deploy.mode", mode, liveMode, mode.equals(liveMode)));
    List<PortSpec> live =
        Arrays.stream(container.label("uncloud.service.ports").split(",", -1))
            .flatMap(text -> PortSpec.parse(text.strip()).stream())
            .toList();
    if (!live.isEmpty() || !service.ports().isEmpty()) {
      fields.add(
          row(
              service,
              service.definition().has("x-ports") ? "x-ports" : "ports",
              listed(service.ports()),
              listed(live),
              PortSpec.same(service.name(), service.ports(), live)));
    }
    return fields;
  }

  /** The desired side alone. */
  List<FieldComparison> describe(UncloudService service) {
    return comparer.describe(stack.plain(service)).stream()
        .filter(field -> !isAdded(field))
        .toList();
  }

  private static boolean isAdded(FieldComparison field) {
    Shown actual = field.actual();
    boolean defaultLog =
        field.field().equals("logging.driver")
            && field.origin() == null
            && actual != null
            && actual.reveal().equals("local");
    return defaultLog || ADDED.matcher(field.field()).matches();
  }

  private FieldComparison row(
      UncloudService service,
      String name,
      @Nullable String wanted,
      @Nullable String found,
      boolean same) {
    FieldComparison row =
        new FieldComparison(
            name,
            Shown.ofNullable(wanted),
            Shown.ofNullable(found),
            same ? FieldComparison.Verdict.MATCHES : FieldComparison.Verdict.DIFFERS,
            same ? Remedy.NONE : Remedy.RECREATE,
            service.origin(name.replace(".mode", "")),
            null);
    return same ? row : row.under(ignores, service.name() + "." + name);
  }

  private static @Nullable String listed(List<PortSpec> ports) {
    return ports.isEmpty()
        ? null
        : ports.stream().map(PortSpec::toString).sorted().collect(Collectors.joining(", "));
  }
}
