package dev.driftline.engine;

import dev.driftline.model.Desk;
import dev.driftline.model.HostAddress;

/** Opens engines. */
public final class Engines {
  private Engines() {}

  /** Does no I/O and never fails: a wrong address shows on first use. */
  public static Engine open(HostAddress address, Desk desk) {
    return new HttpEngine(address, desk);
  }
}
