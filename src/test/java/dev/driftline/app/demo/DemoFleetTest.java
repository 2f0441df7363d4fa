package dev.driftline.app.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.base.StackId;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The demo goes through the real comparison, so it shows these cases only while that finds them.
 */
class DemoFleetTest {
  private static final Path NOWHERE = Path.of("/no/such/home").toAbsolutePath();
  private static final Computer COMPUTER = new Computer(Map.of(), NOWHERE, NOWHERE);
  private static Report report;

  @BeforeAll
  static void read() {
    try (Fleet fleet = DemoFleet.open(COMPUTER)) {
      report = fleet.read(Scope.ALL);
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          an older file and a docker update | atlas | shop         | web        | DRIFTED   | HEALTHY  | environment.LOG_LEVEL image mem_limit
          one replica changed               | atlas | shop         | worker     | DRIFTED   | HEALTHY  | restart
          in sync, with a secret            | atlas | shop         | db         | IN_SYNC   | HEALTHY  | ''
          respelled                         | atlas | shop         | cache      | IN_SYNC   | HEALTHY  | ''
          missing                           | atlas | shop         | mailer     | MISSING   | STOPPED  | ''
          orphan                            | atlas | shop         | newsletter | UNMANAGED | HEALTHY  | ''
          a bind under remote_dir           | atlas | proxy        | caddy      | IN_SYNC   | HEALTHY  | ''
          unmanaged project                 | atlas | pgadmin      | pgadmin    | UNMANAGED | HEALTHY  | ''
          moved tag                         | birch | monitoring   | prometheus | DRIFTED   | HEALTHY  | image
          degraded                          | birch | monitoring   | alerts     | IN_SYNC   | DEGRADED | ''
          never deployed                    | birch | backup       | server     | MISSING   | STOPPED  | ''
          started by hand                   | birch | (standalone) | iperf      | UNMANAGED | HEALTHY  | ''
          """)
  void shows(
      String why,
      String host,
      String stack,
      String name,
      SyncState sync,
      Health health,
      String differing) {
    ServiceReport service =
        stack(stack, host).services().stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow();
    assertThat(service.sync()).isEqualTo(sync);
    assertThat(service.health()).isEqualTo(health);
    assertThat(
            service.fields().stream()
                .filter(FieldComparison::differs)
                .map(FieldComparison::field)
                .sorted()
                .collect(Collectors.joining(" ")))
        .isEqualTo(differing);
  }

  @Test
  void showsAnUnreachableHostAnotherManagerAndOneTagAsTwoImages() {
    assertThat(stack("proxy", "cedar").sync()).isEqualTo(SyncState.UNKNOWN);
    assertThat(stack("wiki", "birch").findings())
        .extracting(Finding::liftedBy)
        .contains(Consent.TAKE_OVER);
    assertThat(stack("proxy", "birch").findings())
        .extracting(Finding::field)
        .contains("image.hosts");
  }

  private static StackReport stack(String name, String host) {
    return report.stack(new StackId(name, host)).orElseThrow();
  }
}
