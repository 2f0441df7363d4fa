package dev.driftline.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.StackId;
import dev.driftline.base.Worded;
import java.util.List;
import java.util.function.Consumer;

/** Day-to-day work on single containers. Methods block, and what they give is masked. */
public interface Console {
  /** What can be done to a container that stays as it was created. */
  enum Power implements Worded {
    START,
    STOP,
    RESTART
  }

  /** What can be inspected. */
  enum Item implements Worded {
    CONTAINER,
    SERVICE,
    NETWORK,
    VOLUME
  }

  /** The engine's own description. A service is a swarm's, named as in its file. */
  JsonNode inspect(StackId stack, Item item, String name);

  /**
   * Hands over the last lines of each container, oldest first, and then each new one. It returns
   * when they have all stopped, or when the caller is interrupted.
   */
  void followLogs(
      StackId stack, String service, List<String> containerIds, Consumer<LogLine> lines);

  /** One container after the other, up to the first failure. */
  void power(String host, List<String> containerIds, Power power);
}
