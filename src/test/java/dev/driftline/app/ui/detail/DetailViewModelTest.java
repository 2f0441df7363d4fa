package dev.driftline.app.ui.detail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.Reports;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.sync.SyncRequest;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DetailViewModelTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          stack            | shop  | Sync shop on atlas        | Redeploy shop on atlas
          service          | web   | Sync shop / web on atlas  | Redeploy shop / web on atlas
          container        | web-1 | Sync shop / web on atlas  | Redeploy shop / web on atlas
          missing service  | jobs  | Sync shop / jobs on atlas |
          orphan           | old   | Sync shop on atlas        |
          """)
  void offers(String why, String name, String sync, String redeploy) {
    Subject subject =
        new Subject.OfStack(Reports.shop())
            .withDescendants()
            .filter(part -> part.name().equals(name))
            .findFirst()
            .orElseThrow();
    assertThat(DetailViewModel.request(subject, false).map(SyncRequest::title))
        .isEqualTo(Optional.ofNullable(sync));
    assertThat(DetailViewModel.request(subject, true).map(SyncRequest::title))
        .isEqualTo(Optional.ofNullable(redeploy));
  }

  @ParameterizedTest
  @CsvSource({"UNMANAGED", "UNKNOWN"})
  void offersNothingWithoutADesiredSide(SyncState state) {
    assertThat(
            DetailViewModel.request(new Subject.OfStack(Reports.stack("x", "atlas", state)), false))
        .isEmpty();
  }

  @Test
  void aFindingIsLeftOutOnlyWhenItsFieldSaysItAll() {
    Finding plain =
        Finding.drift(Kind.CHANGED, Remedy.RECREATE, "It differs.")
            .forService("web")
            .onField("environment.MODE", null, null);
    Finding manual =
        Finding.drift(Kind.CHANGED, Remedy.MANUAL, "Decide.")
            .forService("web")
            .onField("environment.MODE", null, null);
    Finding otherReplica = plain.onField("restart", null, null);
    StackReport stack = Reports.shop().plus(List.of(plain, manual, otherReplica));
    Explanation explanation = Explanation.of(new Subject.OfStack(stack).children().getFirst());
    assertThat(explanation.findings()).containsExactly(manual, otherReplica);
    assertThat(explanation.matching())
        .extracting(FieldComparison::field)
        .containsExactly("restart");
  }
}
