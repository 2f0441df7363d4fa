package dev.driftline.fleet;

import dev.driftline.actual.watch.WatchListener;
import java.time.Instant;

/** For a fleet that must be watched, where nobody needs to hear of its changes. */
public final class Unheard implements WatchListener {
  @Override
  public void changed(String host) {}

  @Override
  public void following(String host) {}

  @Override
  public void lost(String host, Instant lastHeard) {}
}
