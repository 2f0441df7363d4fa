package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.survey.GpuMap;
import dev.driftline.drift.survey.GpuReport;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lab has no GPU, but its engines start containers that reserve one, and h2 advertises two. */
@EngineTest
class GpusTest {
  @TempDir Path home;

  @Test
  void aLostOrChangedReservationIsRecreatedAndASharedPinIsAWarning() {
    try (TestStack stack =
            new TestStack(
                home,
                """
                services:
                  lost: {image: lab/app:1}
                  moved: {image: lab/app:1, gpus: [{driver: nvidia, device_ids: ['5']}]}
                  respelled: {image: lab/app:1, gpus: [{driver: nvidia, count: 1}]}
                """);
        Fleet fleet = stack.fleet()) {
      stack
          .up()
          .edit("lost: {", "lost: {gpus: all, ")
          .edit("'5'", "'6'")
          .edit(
              "gpus: [{driver: nvidia, count: 1}]",
              "deploy: {resources: {reservations: {devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]}}}")
          .sh("docker run -d --name $P-rival --gpus '\"device=0,6\"' lab/app:1");
      assertThat(gpu(stack.status()))
          .containsExactly(
              stack.name + "-lost-1 has lost its reservation of all GPUs, and runs without a GPU.",
              stack.name + "-moved-1 holds GPU 5, but the file reserves GPU 6.",
              "GPU 6 is also pinned by "
                  + stack.name
                  + "-rival. They share its memory; if that is meant, all is well.");
      assertThat(stack.steps(PlanOptions.SYNC))
          .containsExactly("recreate lost-1", "recreate moved-1");
      assertThat(stack.plan(PlanOptions.SYNC).cautions())
          .singleElement()
          .asString()
          .startsWith("moved: GPU 6 is also pinned");
      stack.assertSyncs();

      GpuMap map = fleet.survey().gpus(Set.of(), false).maps().getFirst();
      assertThat(map.inventory()).isNull();
      assertThat(map.devices())
          .extracting(
              GpuMap.Device::id, GpuMap.Device::pinnedTwice, device -> device.holders().size())
          .containsExactly(tuple("0", false, 2), tuple("6", true, 2), tuple("all", false, 1));
      assertThat(map.devices())
          .flatMap(GpuMap.Device::holders)
          .extracting(GpuMap.Holder::use)
          .containsOnly(GpuMap.Use.RESERVED);
    }
  }

  @Test
  void saysWhatAHostCannotGive() {
    try (TestStack stack =
        new TestStack(
            home,
            """
            services:
              fits: {image: lab/app:1, gpus: [{device_ids: ['1', GPU-aaaa-1234]}]}
              greedy: {image: lab/app:1, gpus: [{count: 3}]}
              legacy: {image: lab/app:1, runtime: nvidia, environment: {NVIDIA_VISIBLE_DEVICES: "2"}}
              stranger: {image: lab/app:1, gpus: [{device_ids: [GPU-cccc]}]}
            """)) {
      stack.write(
          "../two.yaml",
          "version: 1\nhosts: {h2: '%s'}\nstacks: {@P: {path: @P, hosts: [h2]}}"
              .formatted(stack.lab.url("h2")));
      try (Fleet fleet =
          Fleets.live(
              Workspaces.read(home.resolve("two.yaml"), stack.computer()), stack.computer())) {
        GpuReport report = fleet.survey().gpus(Set.of(), false);
        assertThat(report.findings())
            .map(found ->
                found.finding().service()
                    + ": "
                    + found.finding().message().replaceFirst("\\. .*", ""))
            .containsExactly(
                "greedy: It asks for 3 GPUs, more than the host's 2",
                "legacy: It needs the runtime nvidia, which the host lacks",
                "legacy: It reserves GPU 2, which the host lacks",
                "stranger: It reserves GPU-cccc, which the host lacks");
        assertThat(report.maps().getFirst().inventory())
            .isEqualTo("the engine's generic resources");
      }
    }
  }

  @Test
  void aCheckRunsNvidiaSmiAndOnlyThenSaysWorking() {
    try (TestStack stack =
            new TestStack(
                home,
                """
                services:
                  sees: {image: lab/app:1, gpus: all, volumes: ["./sees:/bin/nvidia-smi"]}
                  blind: {image: lab/app:1, gpus: [{device_ids: [GPU-2222]}], volumes: ["./blind:/bin/nvidia-smi"]}
                  toolless: {image: lab/app:1, gpus: [{device_ids: ['4']}]}
                  video: {image: lab/app:1, devices: [/dev/dri/renderD191]}
                """);
        Fleet fleet = stack.fleet()) {
      Lab.script(
          stack.folder.resolve("sees"),
          "echo '0, GPU-1111, Card One'; echo '1, GPU-2222, Card Two'");
      Lab.script(
          stack.folder.resolve("blind"),
          "echo 'Failed to initialize NVML: Unknown Error'; exit 255");
      stack.sh("docker-compose up -d sees blind toolless; ! docker-compose up -d video");
      GpuReport report = fleet.survey().gpus(Set.of(), true);
      assertThat(report.maps().getFirst().inventory()).isEqualTo("nvidia-smi");
      assertThat(report.maps().getFirst().devices())
          .extracting(
              GpuMap.Device::id,
              GpuMap.Device::presence,
              device -> device.holders().stream().map(GpuMap.Holder::use).toList())
          .containsExactly(
              tuple("0", GpuMap.Presence.PRESENT, List.of(GpuMap.Use.WORKING)),
              tuple("1", GpuMap.Presence.PRESENT, List.of(GpuMap.Use.FAILING, GpuMap.Use.WORKING)),
              tuple("4", GpuMap.Presence.ABSENT, List.of(GpuMap.Use.RESERVED)),
              tuple("/dev/dri/renderD191", GpuMap.Presence.UNKNOWN, List.of()));
      assertThat(report.findings())
          .map(found -> found.finding().message())
          .satisfiesExactlyInAnyOrder(
              message ->
                  assertThat(message)
                      .contains("-blind-1 reserves a GPU", "Failed to initialize NVML"),
              message -> assertThat(message).startsWith("It reserves GPU 4, which the host lacks."),
              message ->
                  assertThat(message).contains("-video-1 cannot start: the host lacks a GPU"));
    }
  }

  private static List<String> gpu(StackReport report) {
    return report.findings().stream()
        .filter(finding -> finding.kind() == Kind.GPU)
        .map(Finding::message)
        .toList();
  }
}
