package dev.driftline.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Parallel;
import dev.driftline.actual.usage.Sample;
import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.ReadOptions;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.options.SurveyOutput;
import dev.driftline.app.cli.output.Escapes;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.Line;
import dev.driftline.app.cli.output.Table;
import dev.driftline.app.cli.output.Tone;
import dev.driftline.base.Amounts;
import dev.driftline.base.Json;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.feature.usage.ContainerUsage;
import dev.driftline.feature.usage.DiskReport;
import dev.driftline.feature.usage.DiskReport.Part;
import dev.driftline.feature.usage.HostStacks;
import dev.driftline.feature.usage.Limits;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.usage.HostUsage;
import dev.driftline.fleet.usage.Usage;
import dev.driftline.mode.Modes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code driftline usage}. */
@Command(
    name = "usage",
    description = "Show CPU and memory beside their limits, published ports, and disk by stack.",
    footer = {
      "%nExamples:",
      "  driftline usage --host edge",
      "  driftline usage shop --format json",
      "%nExit codes:%n  0  Every host was measured%n  2  A host could not be read, or the input is wrong"
    })
final class UsageCommand extends Subcommand {
  private static final Duration CPU_INTERVAL = Duration.ofSeconds(1);

  @Mixin private final ReadOptions options = new ReadOptions();
  @Mixin private final FormatOption format = new FormatOption();

  /** {@code cpu} is in cores, and null unless the container ran throughout. */
  private record Measured(ContainerUsage container, Sample sample, @Nullable Double cpu) {
    @Nullable Long memory() {
      return sample.memoryInUse().stream().boxed().findAny().orElse(null);
    }
  }

  @Override
  public Integer call() throws InterruptedException {
    try (Fleet fleet =
        invocation().warnedOf(options.open(invocation(), invocation()::workspaceOrDefaultEngine))) {
      Usage usage = fleet.survey().usage();
      Scope scope = options.scope();
      List<HostUsage> hosts = usage.of(withNodes(scope, fleet.workspace()), true);
      if (!withNodes(scope, fleet.workspace()).equals(scope)) {
        fleet.read(scope); // names a stack or a service that is not there
      }
      Map<String, String> failures = new ConcurrentHashMap<>();
      List<Map<String, Sample>> before = sample(usage, hosts, failures);
      Thread.sleep(CPU_INTERVAL);
      List<Map<String, Sample>> after = sample(usage, hosts, failures);
      ObjectNode json =
          SurveyOutput.json(hosts.stream().map(HostUsage::host).toList(), List.of())
              .without("findings");
      Stream.of("containers", "ports", "volumes", "disk").forEach(json::putArray);
      for (int at = 0; at < hosts.size(); at++) {
        List<Measured> measured = measured(hosts.get(at), before.get(at), after.get(at));
        if (format.json()) {
          addTo(json, hosts.get(at), measured);
        } else {
          terminal().print(lines(hosts.get(at), measured));
        }
      }
      if (format.json()) {
        terminal().json(json);
      }
      failures.forEach((host, why) -> terminal().tell(Escapes.line("host " + host + ": " + why)));
      return failures.isEmpty()
          ? SurveyOutput.exitCode(hosts.stream().map(HostUsage::host).toList(), List.of())
          : ExitCode.UNKNOWN;
    }
  }

  /** A swarm stack's containers may run on any host. */
  private static Scope withNodes(Scope scope, Workspace workspace) {
    return workspace.stacks().stream()
            .anyMatch(stack ->
                scope.stacks().contains(stack.id().name()) && Modes.of(stack).schedulesTasks())
        ? new Scope(Set.of(), scope.hosts(), Set.of())
        : scope;
  }

  private List<Map<String, Sample>> sample(
      Usage usage, List<HostUsage> hosts, Map<String, String> failures) {
    return Parallel.map(
        hosts,
        host -> {
          List<String> ids =
              host.containers().stream()
                  .filter(each -> wanted(each.member()))
                  .map(ContainerUsage::id)
                  .toList();
          try {
            return ids.isEmpty() ? Map.of() : usage.sample(host.host().name(), ids);
          } catch (EngineException e) {
            failures.put(host.host().name(), e.getMessage());
            return Map.of();
          }
        });
  }

  private static List<Measured> measured(
      HostUsage host, Map<String, Sample> before, Map<String, Sample> after) {
    List<Measured> measured = new ArrayList<>();
    for (ContainerUsage container : host.containers()) {
      Sample now = after.get(container.id());
      if (now != null) {
        measured.add(
            new Measured(
                container,
                now,
                now.cpuSince(before.getOrDefault(container.id(), now)).stream()
                    .boxed()
                    .findAny()
                    .orElse(null)));
      }
    }
    return measured;
  }

  private boolean wanted(String stack) {
    return options.scope().stacks().isEmpty() || options.scope().stacks().contains(stack);
  }

  private boolean wanted(HostStacks.Member member) {
    Set<String> services = options.scope().services();
    return wanted(member.stack().name())
        && (services.isEmpty() || services.contains(member.service()));
  }

  private List<Line> lines(HostUsage host, List<Measured> measured) {
    String name = host.host().name();
    DiskReport disk = host.disk();
    if (disk == null) {
      return List.of(
          terminal().badges().bad(name + " could not be read").plus("  " + host.host().error()),
          Line.EMPTY);
    }
    Table containers =
        new Table().heading("CONTAINER", "CPU", "LIMIT", "MEMORY", "LIMIT", "UP", "RESTARTS");
    for (Measured each : measured) {
      Limits live = each.container().limits();
      Limits declared = Objects.requireNonNullElse(each.container().declared(), live);
      Long memory = each.memory();
      containers.row(
          Line.of(each.container().name()),
          Line.of(each.cpu() == null ? "-" : Amounts.percent(each.cpu())),
          limit(live.cpu(), declared.cpu(), Amounts::percent),
          Line.of(memory == null ? "-" : Amounts.roughBytes(memory)),
          limit(
              (double) live.memory(),
              (double) declared.memory(),
              bytes -> Amounts.roughBytes((long) bytes)),
          Line.of(each.sample().uptime().map(Amounts::roughly).orElse(each.sample().status())),
          Line.of(Integer.toString(each.sample().restarts())));
    }
    Table ports = new Table().heading("PORT", "ADDRESS", "OWNER", "FILES");
    host.ports().stream()
        .filter(port -> wanted(port.owner()))
        .forEach(port ->
            ports.row(
                Line.of(port.port() + "/" + port.protocol()),
                port.onEveryInterface()
                    ? Line.of(Tone.CAUTION, "every interface")
                    : Line.of(String.join(", ", port.addresses())),
                Line.of(
                    port.owner().stack().name()
                        + "/"
                        + port.owner().service()
                        + ":"
                        + port.target()),
                Line.of(port.declaration().word())));
    Table shares =
        new Table()
            .heading("DISK", "IMAGES", "VOLUMES", "CONTAINERS", "LOGS", "BACKUPS", "BUILD CACHE");
    disk.shares().stream()
        .filter(share -> wanted(share.stack()))
        .forEach(share ->
            shares.row(
                Stream.concat(
                        Stream.of(share.stack()),
                        Stream.of(Part.values())
                            .map(part ->
                                part == Part.LOGS && !disk.logsMeasured()
                                    ? "?"
                                    : Amounts.roughBytes(share.bytes(part))))
                    .map(Line::of)
                    .toArray(Line[]::new)));
    List<Line> lines = new ArrayList<>(List.of(Line.of(Tone.STRONG, name)));
    Stream.of(containers, ports, shares)
        .map(table -> table.lines(2))
        .filter(rows -> rows.size() > 1)
        .forEach(rows -> {
          lines.addAll(rows);
          lines.add(Line.EMPTY);
        });
    return lines;
  }

  private static Line limit(double live, double declared, DoubleFunction<String> words) {
    DoubleFunction<String> orNone = amount -> amount == 0 ? "none" : words.apply(amount);
    return live == declared
        ? Line.of(orNone.apply(live))
        : Line.of(Tone.CAUTION, orNone.apply(live) + ", declared " + orNone.apply(declared));
  }

  private void addTo(ObjectNode json, HostUsage host, List<Measured> measured) {
    Function<String, ObjectNode> row =
        list -> json.withArrayProperty(list).addObject().put("host", host.host().name());
    for (Measured each : measured) {
      ContainerUsage container = each.container();
      ObjectNode entry =
          row.apply("containers")
              .put("name", container.name())
              .put("stack", container.member().stack().name())
              .put("service", container.member().service())
              .put("status", each.sample().status())
              .put("uptime", each.sample().uptime().map(Duration::toSeconds).orElse(null))
              .put("restarts", each.sample().restarts())
              .put(
                  "cpu",
                  each.cpu() == null
                      ? null
                      : Double.valueOf(Math.round(each.cpu() * 1000) / 1000.0))
              .put("memory", each.memory());
      entry.setAll(json(container.limits()));
      entry.set("declared", container.declared() == null ? null : json(container.declared()));
    }
    host.ports().stream()
        .filter(port -> wanted(port.owner()))
        .forEach(port ->
            row.apply("ports")
                .put("port", port.port())
                .put("protocol", port.protocol())
                .put("target", port.target())
                .put("stack", port.owner().stack().name())
                .put("service", port.owner().service())
                .put("declaration", port.declaration().word())
                .put("every_interface", port.onEveryInterface())
                .set("addresses", Json.array(port.addresses())));
    DiskReport disk = host.disk();
    if (disk != null) {
      disk.volumes().stream()
          .filter(volume -> wanted(volume.stack()))
          .forEach(volume ->
              row.apply("volumes")
                  .put("name", volume.name())
                  .put("stack", volume.stack())
                  .put("bytes", volume.bytes()));
      disk.shares().stream()
          .filter(share -> wanted(share.stack()))
          .forEach(share -> {
            ObjectNode entry = row.apply("disk").put("stack", share.stack());
            for (Part part : Part.values()) {
              entry.put(
                  part.name().toLowerCase(Locale.ROOT),
                  part == Part.LOGS && !disk.logsMeasured()
                      ? null
                      : Long.valueOf(share.bytes(part)));
            }
          });
    }
  }

  private static ObjectNode json(Limits limits) {
    return Json.object()
        .put("cpu_limit", limits.cpu() == 0 ? null : Double.valueOf(limits.cpu()))
        .put("memory_limit", limits.memory() == 0 ? null : Long.valueOf(limits.memory()));
  }
}
