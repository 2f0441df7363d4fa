package dev.driftline.fleet.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import dev.driftline.desired.stack.Applied;
import dev.driftline.desired.workspace.StateFolder;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The commit that each service of one stack last matched. Any computer can read it from a label on
 * what a sync created. This computer also notes each match that it sees, which covers changes in
 * place and what other tools deployed.
 */
final class AppliedCommits {
  private static final int VERSION = 1;

  private final StateFolder state;
  private final String file;
  private final Function<String, Map<String, String>> liveLabels;
  private final ObjectNode stored;

  AppliedCommits(
      Computer computer,
      String hostAddress,
      String project,
      Function<String, Map<String, String>> liveLabels) {
    this.state = StateFolder.of(computer);
    this.file = "applied/" + Hashes.sha256(hostAddress + "\0" + project).substring(0, 32) + ".json";
    this.liveLabels = liveLabels;
    this.stored = read();
  }

  Optional<Applied> of(String service) {
    Optional<Applied> labelled = Applied.in(liveLabels.apply(service));
    JsonNode noted =
        stored.path("version").asInt() == VERSION
            ? stored.path("services").path(service)
            : MissingNode.getInstance();
    // A label that the note does not know comes from a later sync, on another computer.
    boolean superseded =
        labelled
            .filter(label -> !label.commit().equals(noted.path("labelled").asText()))
            .isPresent();
    return superseded ? labelled : Applied.in(Json.stringMap(noted));
  }

  /** Never fails, as a read must work without a writable state folder. */
  void note(Collection<String> services, Applied now) {
    ObjectNode updated = stored.deepCopy();
    for (String service : services) {
      String labelled = Applied.in(liveLabels.apply(service)).map(Applied::commit).orElse("");
      updated
          .withObjectProperty("services")
          .set(service, Json.object(now.labels()).put("labelled", labelled));
    }
    try {
      if (stored.path("version").asInt() == VERSION && !updated.equals(stored)) {
        state.write(file, (Json.pretty(updated) + "\n").getBytes(UTF_8));
      }
    } catch (DriftlineException expected) {
      // The labels still tell what a sync created.
    }
  }

  private ObjectNode read() {
    try {
      if (Json.parse(state.read(file).orElse(new byte[0])) instanceof ObjectNode document
          && (document.path("version").asInt() > VERSION || document.path("services").isObject())) {
        return document;
      }
    } catch (IOException | DriftlineException expected) {
      // A damaged file is started anew.
    }
    return Json.object().put("version", VERSION);
  }
}
