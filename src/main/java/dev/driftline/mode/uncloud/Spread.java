package dev.driftline.mode.uncloud;

import dev.driftline.base.Ignores;
import dev.driftline.base.Shown;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * How many containers a service has across the machines, and whether they are in the right places.
 */
record Spread(UncloudService service, List<Machine> machines, Ignores ignores) {
  int total() {
    return machines.stream().mapToInt(this::count).sum();
  }

  List<Finding> findings() {
    List<Finding> findings = new ArrayList<>();
    List<String> strangers =
        service.machines().stream()
            .filter(name -> machines.stream().noneMatch(machine -> machine.isCalled(name)))
            .toList();
    if (total() == 0) {
      findings.add(
          Finding.drift(
                  Kind.MISSING,
                  Remedy.CREATE,
                  "Service " + service.name() + " has no container on any machine.")
              .at(service.origin("")));
    } else if (!service.global()
        && total() != service.replicas()
        && !ignored("replicas")
        && !ignored("deploy.replicas")
        && !ignored("scale")) {
      findings.add(
          Finding.drift(
                  Kind.REPLICAS,
                  total() < service.replicas() ? Remedy.CREATE : Remedy.REMOVE,
                  "The file asks for %d, and the machines have %d: %s."
                      .formatted(service.replicas(), total(), tally()))
              .onField(
                  "replicas",
                  Shown.of(Integer.toString(service.replicas())),
                  Shown.of(Integer.toString(total())))
              .at(service.origin("deploy")));
    }
    if (!strangers.isEmpty()) {
      findings.add(
          Finding.warning(
                  Kind.PLACEMENT,
                  "x-machines names %s, which is none of this stack's hosts, so placement was not compared. Add the machine to hosts, under that name."
                      .formatted(String.join(", ", strangers)))
              .at(service.origin("x-machines")));
    }
    if (total() > 0) {
      machines.forEach(machine -> onMachine(machine, strangers.isEmpty()).ifPresent(findings::add));
    }
    if (total() > 0
        && machines.stream()
            .flatMap(machine -> machine.containers(service.name()).stream())
            .allMatch(each -> Machine.published(each).isEmpty())) {
      findings.add(
          Finding.warning(
              Kind.DNS,
              "Nothing answers to "
                  + service.name()
                  + ".internal: no container of it is running and healthy."));
    }
    return findings.stream().map(finding -> finding.forService(service.name())).toList();
  }

  private Optional<Finding> onMachine(Machine machine, boolean namesKnown) {
    int count = count(machine);
    if (!service.mayRunOn(machine)) {
      return count == 0 || !namesKnown || ignored("x-machines")
          ? Optional.empty()
          : Optional.of(
              Finding.drift(
                      Kind.PLACEMENT,
                      Remedy.RECREATE,
                      "It runs on " + machine.host() + ", which x-machines leaves out.")
                  .onField(
                      "x-machines",
                      Shown.of(String.join(", ", service.machines())),
                      Shown.of(machine.host()))
                  .at(service.origin("x-machines")));
    }
    return !service.global() || count == 1
        ? Optional.empty()
        : Optional.of(
            Finding.drift(
                    Kind.REPLICAS,
                    count == 0 ? Remedy.CREATE : Remedy.REMOVE,
                    "It is global, and %s has %s."
                        .formatted(
                            machine.host(),
                            count == 0 ? "no container of it" : count + " containers of it"))
                .onField("replicas", Shown.of("1"), Shown.of(Integer.toString(count)))
                .at(service.origin("deploy")));
  }

  private boolean ignored(String field) {
    return ignores.covers(service.name(), field);
  }

  private String tally() {
    return machines.stream()
        .filter(machine -> count(machine) > 0)
        .map(machine -> count(machine) + " on " + machine.host())
        .collect(Collectors.joining(", "));
  }

  private int count(Machine machine) {
    return machine.containers(service.name()).size();
  }
}
