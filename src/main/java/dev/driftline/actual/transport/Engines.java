package dev.driftline.actual.transport;

import dev.driftline.actual.engine.Engine;
import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;

/** Opens engines. */
public final class Engines {
  private Engines() {}

  /** Does no I/O and never fails: a wrong address shows on first use. */
  public static Engine open(HostAddress address, Computer computer) {
    return new HttpEngine(address, computer);
  }
}
