package dev.driftline.app.ui.overview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Reports;
import dev.driftline.app.ui.state.ScriptedFleet;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.drift.report.SyncState;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverviewViewModelTest {
  private final ScriptedFleet scripted = new ScriptedFleet();
  private final FleetViewModel fleet =
      new FleetViewModel(scripted.opener(), new Threads(Runnable::run, Runnable::run));
  private final OverviewViewModel model = new OverviewViewModel(fleet);

  @BeforeEach
  void read() {
    fleet.refresh();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          no filter           | ALL       | ''         | atlas shop web db jobs old birch proxy caddy cedar proxy
          drifted             | DRIFTED   | ''         | atlas shop web
          missing service     | MISSING   | ''         | atlas shop jobs
          orphan              | UNMANAGED | ''         | atlas shop old
          unreachable host    | UNKNOWN   | ''         | cedar proxy
          by stack name       | ALL       | PROXY      | birch proxy caddy cedar proxy
          by image            | ALL       | caddy:1    | birch proxy caddy
          by container        | ALL       | db-1       | atlas shop db
          by differing field  | ALL       | .mode      | atlas shop web
          every word counts   | ALL       | atlas jobs | atlas shop jobs
          search with status  | IN_SYNC   | shop       | atlas shop db
          never by a secret   | ALL       | horse      | ''
          """)
  void rows(String why, StatusFilter status, String search, String expected) {
    model.status().set(status);
    model.search().set(search);
    assertThat(names()).isEqualTo(expected);
  }

  @Test
  void countsFollowTheOtherFiltersAndKeepZeros() {
    model.status().set(StatusFilter.DRIFTED);
    model.place().set(new Place.Host("atlas"));
    assertThat(model.counts().getValue())
        .containsEntry(StatusFilter.ALL, 4L)
        .containsEntry(StatusFilter.IN_SYNC, 1L)
        .containsEntry(StatusFilter.UNKNOWN, 0L);
    assertThat(model.hidden().getValue()).isEqualTo("5 of 6 hidden by filters");
  }

  @Test
  void aSourceNarrowsToItsStacks() {
    model.place().set(new Place.Source("stacks/proxy"));
    assertThat(names()).isEqualTo("birch proxy caddy cedar proxy");
  }

  @Test
  void driftThatNoServiceCarriesIsStillCountedAndFound() {
    fleet.update(
        Reports.stack(
            "proxy", "birch", SyncState.DRIFTED, Reports.service("caddy", SyncState.IN_SYNC)));
    model.status().set(StatusFilter.DRIFTED);
    assertThat(names()).isEqualTo("atlas shop web birch proxy");
    assertThat(model.counts().getValue()).containsEntry(StatusFilter.DRIFTED, 2L);
  }

  @Test
  void aStackStaysOpenOnceItIsInSync() {
    assertThat(model.isExpanded(new Subject.OfStack(Reports.shop()))).isTrue();
    assertThat(
            model.isExpanded(
                new Subject.OfStack(Reports.stack("shop", "atlas", SyncState.IN_SYNC))))
        .isTrue();
  }

  @Test
  void clearingAFilterRestoresWhatWasClosed() {
    Subject shop = new Subject.OfStack(Reports.shop());
    model.setExpanded(shop, false);
    model.search().set("web");
    assertThat(model.isExpanded(shop)).isTrue();
    model.clearFilters();
    assertThat(model.isExpanded(shop)).isFalse();
  }

  private String names() {
    return names(model.rows().getValue()).collect(Collectors.joining(" "));
  }

  private static Stream<String> names(List<Row> rows) {
    return rows.stream()
        .filter(row -> !(row.subject() instanceof Subject.OfContainer))
        .flatMap(row -> Stream.concat(Stream.of(row.subject().name()), names(row.children())));
  }
}
