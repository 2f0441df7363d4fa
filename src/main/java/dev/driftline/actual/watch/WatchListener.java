package dev.driftline.actual.watch;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Told what to read again. Calls come from any thread. */
public interface WatchListener {
  /** Something that the host's verdicts rest on may have changed. */
  void changed(String host);

  /** The host's events arrive, so what was last read stays true. */
  void following(String host);

  /** The host's events stopped. {@code lastHeard} is null if they never arrived. */
  void lost(String host, @Nullable Instant lastHeard);
}
