package dev.driftline.mode.swarm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.Ignores;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.load.Requests;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.FieldComparison.Verdict;
import dev.driftline.mode.swarm.compare.SpecComparison;
import dev.driftline.mode.swarm.spec.DesiredSwarm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A manager drops the parts of a spec that it does not know, and says nothing. */
class OldManagerTest {
  @TempDir Path folder;

  @Test
  void aSubpathIsRefusedAsTheWholeVolumeWouldBeMounted() throws IOException {
    DesiredSwarm stack =
        declare("volumes: [{type: volume, source: store, target: /v, volume: {subpath: part}}]");

    assertThat(stack.checkedFor(manager("1.45"))).isEqualTo(stack);
    assertThatThrownBy(() -> stack.checkedFor(manager("1.44")))
        .hasMessageContaining("services.a.volumes has a volume's subpath")
        .hasMessageEndingWith("needs Docker Engine 26 or later.");
  }

  @ParameterizedTest
  @CsvSource({"1.43, NOT_COMPARED", "1.44, DIFFERS"})
  void aDroppedStartIntervalIsDriftOnlyWhereASyncCouldSetIt(String api, Verdict expected)
      throws IOException {
    DesiredSwarm stack = declare("healthcheck: {test: x, start_period: 5s, start_interval: 1s}");
    ObjectNode desired = stack.services().get("a");
    ObjectNode live = desired.deepCopy();
    live.withObject("/TaskTemplate/ContainerSpec/Healthcheck").remove("StartInterval");

    SpecComparison comparison =
        new SpecComparison(stack.project(), "a", desired, live, false, Ignores.NONE, manager(api));

    assertThat(comparison.fields())
        .filteredOn(row -> row.field().equals("healthcheck.start_interval"))
        .extracting(FieldComparison::verdict)
        .containsExactly(expected);
  }

  private DesiredSwarm declare(String part) throws IOException {
    Files.writeString(
        folder.resolve("compose.yaml"),
        "{services: {a: {image: app, %s}}, volumes: {store: {}}}".formatted(part));
    FolderFiles files = new FolderFiles();
    LoadRequest request = Requests.local(folder, "old", Map.of());
    return DesiredSwarm.of(ComposeLoader.load(request, files), files, Map.of());
  }

  private static Inventory manager(String api) {
    return new Inventory(api, Json.object(), false, false, List.of(), List.of(), List.of());
  }
}
