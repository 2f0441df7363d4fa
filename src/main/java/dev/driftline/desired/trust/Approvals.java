package dev.driftline.desired.trust;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.Shown;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.source.FolderTree;
import dev.driftline.desired.workspace.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The commands that the operator has approved. Each has a file, so that no two writers collide. */
public final class Approvals {
  private static final String FOLDER = "approvals";
  private static final int VERSION = 1;

  private final StateFolder state;

  /** One approval. Its command's line is stored masked. */
  public record Approval(SourceCommand command, Instant at) {}

  public Approvals(Computer computer) {
    this.state = StateFolder.of(computer);
  }

  public void approve(SourceCommand command) {
    ObjectNode stored =
        Json.object()
            .put("version", VERSION)
            .put("source", command.source())
            .put("purpose", command.purpose().word())
            .put("command", command.line().text())
            .put("approved_at", Instant.now().toString());
    if (find(command.id()).isEmpty() && Files.exists(state.path().resolve(name(command.id())))) {
      state.setAside(name(command.id()));
    }
    state.write(name(command.id()), (Json.pretty(stored) + "\n").getBytes(UTF_8));
  }

  public void revoke(SourceCommand command) {
    Path file = state.path().resolve(name(command.id()));
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new DriftlineException("Cannot remove " + file + ".", e);
    }
  }

  /** Oldest first. */
  public List<Approval> all() {
    Path folder = state.path().resolve(FOLDER);
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    return new FolderTree(folder, new FolderFiles())
        .children(folder).stream()
            .map(file -> folder.relativize(file).toString())
            .filter(name -> name.endsWith(".json"))
            .flatMap(name -> find(name.replace(".json", "")).stream())
            .sorted(Comparator.comparing(Approval::at))
            .toList();
  }

  /** A damaged file, or one of a later version, approves nothing. */
  Optional<Approval> find(String id) {
    try {
      JsonNode stored = Json.parse(state.read(name(id)).orElse(new byte[0]));
      Instant at = Instant.parse(stored.path("approved_at").asText());
      return Stream.of(SourceCommand.Purpose.values())
          .filter(purpose ->
              stored.path("version").asInt() == VERSION
                  && purpose.word().equals(stored.path("purpose").asText()))
          .map(purpose ->
              new SourceCommand(
                  id,
                  stored.path("source").asText(),
                  purpose,
                  Shown.of(stored.path("command").asText())))
          .map(command -> new Approval(command, at))
          .findFirst();
    } catch (IOException | DateTimeParseException | DriftlineException e) {
      return Optional.empty();
    }
  }

  private static String name(String id) {
    return FOLDER + "/" + id + ".json";
  }
}
