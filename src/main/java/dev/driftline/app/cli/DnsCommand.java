package dev.driftline.app.cli;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.StackArgument;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.options.SurveyOptions;
import dev.driftline.app.cli.options.SurveyOutput;
import dev.driftline.base.DriftlineException;
import dev.driftline.drift.survey.DnsReport;
import dev.driftline.drift.survey.NameRow;
import dev.driftline.drift.survey.NetworkNames;
import dev.driftline.drift.survey.ProbeResult;
import dev.driftline.feature.dns.Probe;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code driftline dns}. */
@Command(
    name = "dns",
    description = "Show who answers to each name, beside who should.",
    footer = {
      "%nExamples:",
      "  driftline dns",
      "  driftline dns db --host edge",
      "  driftline dns db --probe shop-web-1",
      "%nExit codes:%n  0  No warning, and every probed name answers as expected%n  1  A warning, no such name, or a probe that differs%n  2  A host could not be read, or the input is wrong"
    })
final class DnsCommand extends Subcommand {
  @Mixin private final SurveyOptions options = new SurveyOptions();

  @Parameters(paramLabel = "NAME", arity = "0..1", description = "Default: all names.")
  private @Nullable String name;

  @Option(
      names = "--probe",
      paramLabel = "CONTAINER",
      description = "Resolve for real, from inside this running container's network.")
  private @Nullable String container;

  @Option(
      names = "--seen-from",
      paramLabel = "HOST",
      description = "Order Uncloud's nearest names as this machine would.")
  private @Nullable String machine;

  @Override
  public Integer call() {
    try (Fleet fleet = options.open(invocation())) {
      if (machine != null) {
        StackArgument.require(
            machine, fleet.workspace().hosts().keySet(), "The workspace has no host");
      }
      return container == null
          ? list(fleet.survey().names(options.hosts()))
          : probe(fleet, container);
    }
  }

  private int list(DnsReport all) {
    List<NetworkNames> networks =
        all.networks().stream()
            .map(network ->
                network.withNames(network.names().stream().filter(this::wanted).toList()))
            .filter(network -> !network.names().isEmpty())
            .toList();
    DnsReport report =
        new DnsReport(
            all.hosts(),
            networks,
            all.findings().stream()
                .filter(each ->
                    options.includes(each)
                        && (name == null || mentions(each.finding().message(), name)))
                .toList());
    DnsOutput output = new DnsOutput(terminal().badges(), machine);
    if (options.json()) {
      terminal().json(output.json(report));
    } else {
      terminal().print(output.lines(report, name));
    }
    return Math.max(
        SurveyOutput.exitCode(report.hosts(), report.findings()),
        name != null && networks.isEmpty() ? ExitCode.DRIFT : ExitCode.OK);
  }

  private int probe(Fleet fleet, String from) {
    if (name != null && !Probe.canAsk(name)) {
      throw new DriftlineException("\"" + name + "\" is not a name that DNS can carry.");
    }
    NetworkNames.Client client = new NetworkNames.Client(hostOf(fleet, from), from);
    List<ProbeResult> results =
        fleet.survey().probe(client, name == null ? List.of() : List.of(name));
    DnsOutput output = new DnsOutput(terminal().badges(), machine);
    if (options.json()) {
      terminal().json(output.json(client, results));
    } else {
      terminal().print(output.lines(client, results));
    }
    return results.stream()
        .mapToInt(result ->
            switch (result.outcome()) {
              case MATCHES, OUTSIDE -> ExitCode.OK;
              case DIFFERS, UNRESOLVED -> ExitCode.DRIFT;
              case UNKNOWN -> ExitCode.UNKNOWN;
            })
        .max()
        .orElse(ExitCode.OK);
  }

  private String hostOf(Fleet fleet, String from) {
    Set<String> candidates =
        options.hosts().isEmpty() ? fleet.workspace().hosts().keySet() : options.hosts();
    if (candidates.size() == 1 && fleet.workspace().hosts().keySet().containsAll(candidates)) {
      return candidates.iterator().next();
    }
    List<String> hosts =
        fleet.read(new Scope(Set.of(), options.hosts(), Set.of())).stacks().stream()
            .filter(stack ->
                stack.services().stream()
                    .flatMap(service -> service.containers().stream())
                    .anyMatch(each -> each.name().equals(from)))
            .map(stack -> stack.id().host())
            .distinct()
            .toList();
    if (hosts.size() != 1) {
      throw new DriftlineException(
          (hosts.isEmpty()
                  ? "No container named " + from + " was found"
                  : from + " is on " + String.join(" and ", hosts))
              + ". Name its host with --host.");
    }
    return hosts.getFirst();
  }

  private boolean wanted(NameRow row) {
    return (name == null || row.isCalled(name))
        && options.includes(
            Stream.concat(
                row.promisedTo().stream(), row.holders().stream().map(NameRow.Holder::owner)));
  }

  private static boolean mentions(String message, String name) {
    return Pattern.compile("(?i)(?<![\\w-])" + Pattern.quote(name) + "(?![\\w-])")
        .matcher(message)
        .find();
  }
}
