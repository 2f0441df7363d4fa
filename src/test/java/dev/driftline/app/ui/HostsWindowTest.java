package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.BodyReader;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.EngineReads;
import dev.driftline.actual.read.RecordedHost;
import dev.driftline.app.demo.DemoFleet;
import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostsWindowTest {
  @TempDir Path home;

  @Test
  void theDemoShowsLimitsLogsPortsDiskAndACleanupThatCannotBeApplied() {
    Computer computer = Driver.bareComputer(home);
    try (Driver window = new Driver(FleetOpener.demo(computer), computer)) {
      window.robot.interact(() -> window.shell.models().overview().search().set("3000"));
      window.seesRow("grafana", "birch", "monitoring", "grafana");
      assertThat(window.text("#tree")).doesNotContain("prometheus");

      window.click("Hosts");
      window.sees("#containers", "limit 1 GiB, declared 512 MiB");
      window.sees("#containers", "3 days");
      window.clickLabel("shop-web-1");
      window.click("Logs");
      window.sees("#dock", "!\nupstream payments timed out");
      window.until(
          "the newest line is in view",
          () ->
              window.stage.getScene().lookup("#dock .virtual-flow") instanceof VirtualFlow<?> flow
                  && flow.getLastVisibleCell().getIndex() == flow.getCellCount() - 1);
      window.robot.type(KeyCode.ESCAPE);

      window.click("Ports");
      window.sees(
          "#ports",
          "8000/tcp\natlas\n127.0.0.1\nThis host only\nshop / web\nshop-web-1:8000\nDeclared");
      window.click("#find-port");
      window.robot.write("3000");
      window.sees("#ports", "3000/tcp\nbirch");
      window.sees("#hosts", "1 port, 0 open to every interface. Not read: cedar.");

      window.click("Disk");
      window.sees("#disk", "shop");
      window.click("#clean-up");
      window.sees("#cleanup", "postgres:15");
      window.sees("#cleanup", "Apply 3 steps");
      assertThat(window.robot.lookup("#apply-cleanup").queryButton().isDisabled()).isTrue();
    }
  }

  @Test
  void onlyTheRowsOnScreenAreSampled() throws InterruptedException {
    Computer computer = Driver.bareComputer(home);
    RecordedHost birch = DemoFleet.hosts().get(1);
    Set<String> asked = ConcurrentHashMap.newKeySet();
    EngineReads noting =
        new EngineReads() {
          @Override
          public <T> T stream(ApiCall call, BodyReader<T> reader) {
            asked.add(
                birch
                    .inventory()
                    .container(call.path().encoded().split("/", -1)[2])
                    .orElseThrow()
                    .name());
            throw new EngineException(404, "No such container");
          }
        };
    Workspace workspace =
        new Workspace(
            null,
            Map.of("birch", new HostAddress.Url(birch.address(), null)),
            List.of(),
            List.of());
    Fleet fleet =
        Fleets.recorded(workspace, List.of(birch.with(noting)), new FolderFiles(), computer);
    try (Driver window = new Driver(_ -> fleet, computer, 960, 560)) {
      window.seesRow("wiki", "birch", "wiki");
      assertThat(asked).isEmpty();

      window.click("Hosts");
      window.until(
          "the first rows are sampled",
          () -> asked.containsAll(List.of("iperf", "assistant-chat-1")));
      window.click("Ports");
      window.sees("#ports", "3000/tcp");
      Thread.sleep(2_000); // for a round that had begun
      assertThat(asked).doesNotContain("wiki-wiki-1");
      asked.clear();
      Thread.sleep(2_500); // longer than the time between samples
      assertThat(asked).isEmpty();

      window.click("Containers");
      window.robot.interact(
          () -> window.robot.lookup("#containers").queryAs(TableView.class).scrollTo(99));
      window.until("the last row is sampled", () -> asked.contains("wiki-wiki-1"));
    }
  }

  @Test
  @EngineTest
  void aCleanupRemovesWhatIsTicked() {
    try (TestStack stack = new TestStack(home, "services: {a: {image: 'lab/app:1'}}")) {
      stack.sh(
          "docker create --name $P lab/app:1; for tag in goes stays; do docker commit -c \"ENV V=$tag\" $P $P:$tag; done; docker rm $P");
      try (Driver window =
          new Driver(
              FleetOpener.workspace(stack.computer(), stack.workspaceFile()), stack.computer())) {
        window.click("Hosts");
        window.click("Disk");
        window.click("#clean-up");
        window.sees("#cleanup", stack.name + ":stays");
        // The lab's other images are not this test's to remove.
        window.robot.interact(() ->
            window
                .stage
                .getScene()
                .getRoot()
                .lookupAll("#cleanup .check-box")
                .forEach(box ->
                    ((CheckBox) box)
                        .setSelected(
                            box.getAccessibleText()
                                .matches(".*(" + stack.name + ":goes|build cache)"))));
        window.click("#apply-cleanup");
        window.sees("#cleanup", "Done: about");
      }
      assertThat(stack.sh("docker images --format '{{.Tag}}' $P; docker rmi $P:stays >/dev/null"))
          .isEqualTo("stays");
    }
  }
}
