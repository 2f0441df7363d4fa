package dev.driftline.app.cli.options;

import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.drift.survey.StackFinding;
import dev.driftline.fleet.Fleet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;

/** What {@code dns} and {@code gpus} share. */
public final class SurveyOptions {
  @Mixin private final ScopeOptions scope = new ScopeOptions();
  @Mixin private final FormatOption format = new FormatOption();
  @Mixin private final FleetOptions fleet = new FleetOptions();

  public Fleet open(Invocation invocation) {
    return invocation.warnedOf(fleet.open(invocation, invocation::workspaceOrDefaultEngine));
  }

  public boolean json() {
    return format.json();
  }

  public Set<String> hosts() {
    return scope.of(List.of()).hosts();
  }

  /** Whether any of these owners, written as {@code stack/service}, was asked about. */
  public boolean includes(Stream<String> owners) {
    Set<String> services = scope.of(List.of()).services();
    return services.isEmpty()
        || owners.anyMatch(owner -> services.contains(owner.replaceAll("^.*/| .*$", "")));
  }

  public boolean includes(StackFinding found) {
    return includes(Stream.ofNullable(found.finding().service()));
  }
}
