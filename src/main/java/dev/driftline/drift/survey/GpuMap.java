package dev.driftline.drift.survey;

import dev.driftline.base.Worded;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One host's GPUs.
 *
 * @param host a workspace host, or a swarm node that is none
 * @param inventory where the list of devices came from; null when the inventory is unknown
 */
public record GpuMap(String host, @Nullable String inventory, List<Device> devices) {
  public static final String UNKNOWN_INVENTORY = "inventory unknown";

  /** The row of services whose host a cluster chooses. */
  public static final String ANYWHERE = "any";

  /**
   * A device, or a request that names no single one, such as {@code all}.
   *
   * @param description its model and UUID, as far as they are known
   * @param declared services, as in {@code ml/train}
   * @param pinnedTwice whether several stacks ask for this very device
   */
  public record Device(
      String id,
      String description,
      Presence presence,
      boolean pinnedTwice,
      List<String> declared,
      List<Holder> holders) {}

  /** Whether the host has a device. */
  public enum Presence implements Worded {
    PRESENT,
    ABSENT,
    UNKNOWN
  }

  /**
   * A running container.
   *
   * @param how what in its settings reserves the device
   * @param check what {@code nvidia-smi} said in it; null unless it was asked
   */
  public record Holder(
      String container, String owner, String how, Use use, @Nullable String check) {}

  /** Only a check in the container can say more than reserved. */
  public enum Use implements Worded {
    RESERVED,
    WORKING,
    FAILING
  }
}
