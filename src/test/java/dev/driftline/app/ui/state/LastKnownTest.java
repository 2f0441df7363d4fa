package dev.driftline.app.ui.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.HostAddress;
import dev.driftline.desired.workspace.StateFolder;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.StackReport;
import dev.driftline.fleet.Fleet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LastKnownTest {
  @TempDir Path home;
  private final ScriptedFleet fleet = new ScriptedFleet();
  private final ManualExecutor background = new ManualExecutor();

  @Test
  void theNextRunDrawsTheRowsButNothingCanUseThemUntilTheHostAnswers() {
    FleetViewModel first = open();
    background.runAll();
    List<String> rows =
        rows(
            first.stacks().stream()
                .filter(stack -> !stack.id().host().equals("cedar"))
                .toList()); // never reached
    assertThat(rows).contains("atlas/shop/web drifted");

    FleetViewModel next = open();
    Selection selection = new Selection(next);
    selection.path().set(List.of("atlas", "shop", "web"));
    background.runOldest();
    assertThat(rows(lastKnown(next))).isEqualTo(rows);
    assertThat(next.stacks()).isEmpty();
    assertThat(selection.subject().getValue()).containsInstanceOf(Subject.OfHost.class);

    background.runAll();
    assertThat(lastKnown(next)).isEmpty();
    assertThat(selection.subject().getValue()).containsInstanceOf(Subject.OfService.class);
  }

  @Test
  void theFileHoldsNoValueAndNoMessage() throws IOException {
    open();
    background.runAll();
    assertThat(Files.readString(file()))
        .contains("shop")
        .doesNotContain("horse", "DB_PASSWORD", "environment");
  }

  @Test
  void aHostAtAnotherAddressHasNone() {
    open();
    background.runAll();
    Workspace moved =
        new Workspace(
            fleet.workspace().file(),
            Map.of("atlas", new HostAddress.Url("ssh://other", null)),
            List.of(),
            List.of());
    assertThat(new LastKnown(new StateFolder(home), fleet.workspace()).read()).containsKey("atlas");
    assertThat(new LastKnown(new StateFolder(home), moved).read()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"\"version\":1|\"version\":2", "DRIFTED|LATER", "\"at\":\"|\"at\":\"x", "]}}}|]"})
  void aDamagedOrNewerFileIsPassedOver(String part, String damaged) throws IOException {
    open();
    background.runAll();
    Files.writeString(file(), Files.readString(file()).replace(part, damaged));
    FleetViewModel next = open();
    background.runOldest();
    assertThat(next.hosts().getValue()).isNotEmpty();
    assertThat(lastKnown(next)).isEmpty();
  }

  private FleetViewModel open() {
    FleetOpener opener =
        new FleetOpener() {
          @Override
          public Fleet open(@Nullable Fleet current) {
            return fleet;
          }

          @Override
          public Optional<LastKnown> lastKnown(Fleet opened) {
            return Optional.of(new LastKnown(new StateFolder(home), opened.workspace()));
          }
        };
    FleetViewModel model = new FleetViewModel(opener, new Threads(background, Runnable::run));
    model.refresh();
    return model;
  }

  private Path file() throws IOException {
    try (Stream<Path> files = Files.list(home.resolve("last-known"))) {
      return files.findFirst().orElseThrow();
    }
  }

  private static List<StackReport> lastKnown(FleetViewModel model) {
    return model.hosts().getValue().stream()
        .flatMap(host -> host.lastKnown().stream())
        .flatMap(seen -> seen.stacks().stream())
        .toList();
  }

  private static List<String> rows(List<StackReport> stacks) {
    return stacks.stream()
        .flatMap(stack -> new Subject.OfStack(stack).withDescendants())
        .map(row -> String.join("/", row.path()) + " " + row.sync().word())
        .toList();
  }
}
