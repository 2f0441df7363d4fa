package dev.driftline.feature.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import dev.driftline.drift.survey.GpuMap;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReservationTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          all                   | 'DeviceRequests': [{'Count': -1, 'Capabilities': [['gpu']]}]             | ``   | all GPUs
          a count               | 'DeviceRequests': [{'Driver': 'nvidia', 'Count': 2}]                     | ``   | 2 GPUs
          another accelerator   | 'DeviceRequests': [{'Count': 1, 'Capabilities': [['tpu']]}]              | ``   | ``
          CDI                   | 'DeviceRequests': [{'Driver': 'cdi', 'DeviceIDs': ['nvidia.com/gpu=1']}] | ``   | GPU 1
          CDI for AMD           | 'DeviceRequests': [{'Driver': 'cdi', 'DeviceIDs': ['amd.com/gpu=0']}]    | ``   | GPU amd 0
          CDI for no GPU        | 'DeviceRequests': [{'Driver': 'cdi', 'DeviceIDs': ['example.com/nic=0']}] | ``  | ``
          the runtime           | 'Runtime': 'nvidia'                                                      | 0, 2 | GPU 0, GPU 2
          the runtime, for none | 'Runtime': 'nvidia'                                                      | void | ``
          the variable alone    | 'Runtime': 'runc'                                                        | all  | ``
          a request beats it    | 'Runtime': 'nvidia', 'DeviceRequests': [{'Driver': 'nvidia', 'DeviceIDs': ['1']}] | all | GPU 1
          device nodes          | 'Devices': [{'PathOnHost': '/dev/dri/'}, {'PathOnHost': '/dev/kfd'}, {'PathOnHost': '/dev/fuse'}] | `` | /dev/dri, /dev/kfd
          """)
  void readsEachWayToReserve(String why, String hostConfig, String visible, String meaning)
      throws IOException {
    Container container =
        new Container(
            json(
                "{'HostConfig': {%s}, 'Config': {'Env': ['NVIDIA_VISIBLE_DEVICES=%s']}}"
                    .formatted(hostConfig, visible)));
    assertThat(
            Reservation.of(container).stream()
                .flatMap(Reservation::meaning)
                .collect(Collectors.joining(", ")))
        .isEqualTo(meaning);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          no inventory       | ''                 | 0        | UNKNOWN
          by index           | 0 1 all GPU-a GPU-b | 1       | PRESENT
          names are no cards | 0 1 all GPU-a GPU-b | 2       | ABSENT
          by UUID            | 0 1 all GPU-a GPU-b | GPU-b   | PRESENT
          a stranger's UUID  | 0 1 all GPU-a GPU-b | GPU-c   | ABSENT
          no UUID is known   | 0 1                | GPU-c    | UNKNOWN
          only UUIDs         | GPU-a GPU-b        | 1        | PRESENT
          a MIG slice        | 0 1                | MIG-1234 | UNKNOWN
          """)
  void takesTheInventoryFromCdi(String why, String names, String asked, GpuMap.Presence presence) {
    ObjectNode info = Json.object();
    Stream.of(names.split(" ", -1))
        .forEach(name ->
            info.withArrayProperty("DiscoveredDevices")
                .addObject()
                .put("ID", "nvidia.com/gpu=" + name));
    assertThat(GpuInventory.of(info).presence(Reservation.Vendor.NVIDIA, asked))
        .isEqualTo(presence);
  }

  private static JsonNode json(String text) throws IOException {
    return Json.parse(text.replace('\'', '"'));
  }
}
