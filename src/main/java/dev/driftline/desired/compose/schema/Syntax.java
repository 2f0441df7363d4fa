package dev.driftline.desired.compose.schema;

/** An attribute's other spelling, or its own way to merge. */
public enum Syntax {
  PLAIN,
  /** One item stands for a list. */
  SINGLE,
  /** A list of names stands for a map. */
  NAMES,
  /** A list of services stands for a map of conditions. */
  DEPENDENCIES,
  /** A list of {@code KEY=value} stands for a map. */
  PAIRS,
  /** A map of hosts to addresses stands for a list. */
  HOSTS,
  PORTS,
  MOUNT,
  DEVICE,
  /** A command line stands for its words. */
  COMMAND,
  /** A command line stands for a shell that runs it. */
  TEST,
  /** {@code all} stands for one request. */
  GPUS,
  /** One number stands for both limits. */
  ULIMIT,
  /** {@code external} may be a mapping that holds the name. */
  RESOURCE,
  /** Options do not carry over to another driver. */
  LOGGING,
  /** Address pools merge by subnet. */
  POOLS
}
