package dev.driftline.fleet;

import dev.driftline.drift.survey.DnsReport;
import dev.driftline.drift.survey.GpuReport;
import dev.driftline.drift.survey.NetworkNames;
import dev.driftline.drift.survey.ProbeResult;
import dev.driftline.fleet.usage.Usage;
import java.util.List;
import java.util.Set;

/** Questions about a fleet that cut across its stacks. Methods block, and read the hosts afresh. */
public interface Survey {
  /** An empty set of hosts means all. */
  DnsReport names(Set<String> hosts);

  /**
   * Resolves names for real, inside a running container's network. With no names, it tries all that
   * the container should see.
   */
  List<ProbeResult> probe(NetworkNames.Client from, List<String> names);

  /** {@code check} also runs {@code nvidia-smi} in the containers that hold an NVIDIA GPU. */
  GpuReport gpus(Set<String> hosts, boolean check);

  /** CPU, memory, ports and disk. */
  Usage usage();
}
