package dev.driftline.compose;

import java.util.List;

/** Whose {@code $PWD} and {@code $HOME} a value means. */
enum Place {
  /** A path that the engine opens. */
  HOST_PATH,
  /** A path that is read while loading or building. */
  DESK_PATH,
  ELSEWHERE;

  /** For a path in a document as it was written, in which a list item's key is empty. */
  static Place of(List<String> path) {
    if (path.getFirst().equals("include")) {
      return DESK_PATH;
    }
    String attribute = path.size() > 2 ? path.get(2) : "";
    return switch (path.getFirst() + "." + attribute) {
      case "services.volumes" ->
          path.size() == 4 || path.getLast().equals("source") ? HOST_PATH : ELSEWHERE;
      case "volumes.driver_opts" -> path.getLast().equals("device") ? HOST_PATH : ELSEWHERE;
      case "configs.file", "secrets.file" -> HOST_PATH;
      case "services.build" ->
          path.contains("args") || path.contains("labels") ? ELSEWHERE : DESK_PATH;
      case "services.env_file", "services.label_file", "services.extends", "services.develop" ->
          DESK_PATH;
      default -> ELSEWHERE;
    };
  }
}
