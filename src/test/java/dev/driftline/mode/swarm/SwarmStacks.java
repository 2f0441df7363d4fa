package dev.driftline.mode.swarm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.fleet.TestStack;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Test stacks with {@code mode: swarm}. They go with the swarm at the end of their test class. */
public final class SwarmStacks {
  private SwarmStacks() {}

  public static TestStack of(Path home, String compose) {
    return new TestStack(home, compose).with("mode: swarm");
  }

  /** With the real {@code docker stack deploy}. */
  public static TestStack deployed(TestStack stack) {
    stack.sh("docker stack deploy -d --resolve-image never -c compose.yaml $P");
    return stack;
  }

  static StackReport await(TestStack stack, Predicate<StackReport> reached) {
    Instant deadline = Instant.now().plusSeconds(120);
    StackReport report = stack.status();
    while (!reached.test(report)) {
      assertThat(Instant.now()).as("the stack stays at %s", report.findings()).isBefore(deadline);
      stack.sh("sleep 0.5");
      report = stack.status();
    }
    return report;
  }

  static ServiceReport service(StackReport stack, String name) {
    return stack.services().stream()
        .filter(service -> service.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  static String messages(StackReport stack, String service) {
    return stack.findingsOf(service).stream()
        .map(Finding::message)
        .collect(Collectors.joining("\n"));
  }
}
