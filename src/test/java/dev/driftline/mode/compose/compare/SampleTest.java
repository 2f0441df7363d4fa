package dev.driftline.mode.compose.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.actual.state.Container;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.FieldComparison.Verdict;
import dev.driftline.lab.EngineTest;
import dev.driftline.mode.compose.translate.DesiredStack;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every field of the catalogue on containers that are created but never started. */
@EngineTest
class SampleTest {
  @TempDir Path folder;

  static List<List<Sample>> services() {
    return Sample.deal(Sample.ALL);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("services")
  void changesAndRemovalsAreSeenAndIgnoredFieldsAreKept(List<Sample> samples) {
    try (ComparisonFixture fixture =
        new ComparisonFixture(folder).withPeers("peer " + Sample.parts(samples, samples.size()))) {
      DesiredStack changed = fixture.declare(Sample.parts(samples, samples.size()));
      DesiredStack bare = fixture.declare(List.of());
      DesiredStack first = fixture.declare(Sample.parts(samples, 0));
      Container container = fixture.create(first);
      assertThat(ComparisonFixture.drift(fixture.compare(first, container))).isEmpty();

      List<FieldComparison> rows = fixture.compare(changed, container);
      for (Sample sample : samples) {
        FieldComparison row =
            rows.stream()
                .filter(each -> each.field().equals(sample.field()))
                .findFirst()
                .orElseThrow(() -> new AssertionError(sample + " is not in " + rows));
        assertThat(row.verdict())
            .as("%s", row)
            .isIn(Verdict.DIFFERS, sample.compared() ? Verdict.DIFFERS : Verdict.NOT_COMPARED);
        assertThat(row.origin()).as("%s", row).isNotNull();
      }
      assertThat(fixture.comparer(changed, container).describe(ComparisonFixture.subject(changed)))
          .extracting(FieldComparison::field)
          .containsAll(samples.stream().map(Sample::field).toList());
      assertThat(ComparisonFixture.drift(fixture.compare(bare, container)))
          .as("removed from the file")
          .containsAll(
              samples.stream()
                  .filter(each -> each.compared() && !each.stays())
                  .map(Sample::field)
                  .toList());

      container = fixture.replace(changed, container, "a.*");
      assertThat(ComparisonFixture.drift(fixture.compare(first, container)))
          .as("ignored changes")
          .isEmpty();
      container = fixture.replace(bare, container, "a.*");
      assertThat(ComparisonFixture.drift(fixture.compare(first, container)))
          .as("ignored removals")
          .allMatch(field ->
              samples.stream().anyMatch(each -> each.field().equals(field) && each.stays()));
    }
  }
}
