package dev.driftline.app.ui.live;

import dev.driftline.base.StackId;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;

/**
 * One reason to tell the operator something.
 *
 * @param what a field's name or a kind of finding; never a value
 */
record Cause(StackId stack, String service, String what) {
  static final String DEGRADED = "degraded";

  static Set<Cause> in(StackReport stack) {
    Set<Cause> causes = new LinkedHashSet<>();
    for (Finding finding : stack.findings()) {
      if (finding.isDrift()) {
        causes.add(
            new Cause(
                stack.id(),
                Objects.requireNonNullElse(finding.service(), ""),
                Objects.requireNonNullElse(finding.field(), finding.kind().word())));
      }
    }
    for (ServiceReport service : stack.services()) {
      if (service.health() == Health.DEGRADED) {
        causes.add(new Cause(stack.id(), service.name(), DEGRADED));
      }
    }
    return causes;
  }

  /** A service that fails over and over is not well between two failures. */
  boolean lingersIn(StackReport now) {
    return what.equals(DEGRADED)
        && now.services().stream()
            .anyMatch(each -> each.name().equals(service) && each.health() != Health.HEALTHY);
  }

  String words() {
    return service.isEmpty() ? what : service + ": " + what;
  }
}
