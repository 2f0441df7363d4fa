package dev.driftline.feature.gpu;

import dev.driftline.drift.survey.GpuMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What {@code nvidia-smi} printed in one container. It sees only that container's GPUs. */
public record NvidiaSmi(int exitCode, List<String> output) {
  public static final List<String> COMMAND =
      List.of("nvidia-smi", "--query-gpu=index,uuid,name", "--format=csv,noheader");

  private static final Pattern ROW = Pattern.compile("(\\d{1,4}), *(GPU-[\\w-]+), *(.+)");
  private static final Set<Integer> COULD_NOT_RUN = Set.of(126, 127);

  /** For a container in which nothing could be run. */
  public static NvidiaSmi notRun(String why) {
    return new NvidiaSmi(126, List.of(why));
  }

  List<GpuInventory.Card> cards() {
    return output.stream()
        .map(line -> ROW.matcher(line.strip()))
        .filter(Matcher::matches)
        .map(row ->
            new GpuInventory.Card(
                Reservation.Vendor.NVIDIA, row.group(1), row.group(2), row.group(3)))
        .toList();
  }

  GpuMap.Use use() {
    if (COULD_NOT_RUN.contains(exitCode)) {
      return GpuMap.Use.RESERVED;
    }
    return exitCode == 0 && !cards().isEmpty() ? GpuMap.Use.WORKING : GpuMap.Use.FAILING;
  }

  String summary() {
    String said =
        output.stream().filter(line -> !line.isBlank()).findFirst().orElse("it printed nothing");
    return switch (use()) {
      case WORKING ->
          "nvidia-smi sees "
              + cards().stream().map(GpuInventory.Card::model).collect(Collectors.joining(", "));
      case FAILING -> "nvidia-smi finds no GPU: " + said;
      case RESERVED ->
          said.contains("not found")
              ? "it has no nvidia-smi to ask"
              : "nvidia-smi could not be run: " + said;
    };
  }
}
