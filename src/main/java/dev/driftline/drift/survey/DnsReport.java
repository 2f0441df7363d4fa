package dev.driftline.drift.survey;

import dev.driftline.drift.report.HostReport;
import java.util.List;

/** Who answers to which name, network by network. */
public record DnsReport(
    List<HostReport> hosts, List<NetworkNames> networks, List<StackFinding> findings) {}
