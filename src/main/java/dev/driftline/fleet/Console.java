package dev.driftline.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.StackId;
import dev.driftline.base.Worded;
import dev.driftline.fleet.logs.LogListener;
import dev.driftline.fleet.logs.LogQuery;
import java.util.List;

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

  /** To follow, it returns only once the caller is interrupted. */
  void logs(LogQuery query, LogListener listener);

  /** The command that opens a shell in a running container, for a terminal on this computer. */
  List<String> shellCommand(String host, String containerId);

  /** One container after the other, up to the first failure. */
  void power(String host, List<String> containerIds, Power power);
}
