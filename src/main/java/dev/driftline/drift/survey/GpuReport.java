package dev.driftline.drift.survey;

import dev.driftline.drift.report.HostReport;
import java.util.List;

/** Who reserves which GPU, host by host. */
public record GpuReport(List<HostReport> hosts, List<GpuMap> maps, List<StackFinding> findings) {}
