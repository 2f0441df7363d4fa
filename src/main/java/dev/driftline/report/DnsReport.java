package dev.driftline.report;

import java.util.List;

/** Who answers to which name, network by network. */
public record DnsReport(
    List<HostReport> hosts, List<NetworkNames> networks, List<StackFinding> findings) {}
