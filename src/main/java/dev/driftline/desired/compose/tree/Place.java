package dev.driftline.desired.compose.tree;

import java.util.List;

/** Whose {@code $PWD} and {@code $HOME} a value means. */
public enum Place {
  /** A path that the engine opens. */
  HOST_PATH,
  /** A path that is read while loading or building. */
  LOCAL_PATH,
  ELSEWHERE;

  /** For a path in a document as it was written, in which a list item's key is empty. */
  public static Place of(List<String> path) {
    if (path.getFirst().equals("include")) {
      return LOCAL_PATH;
    }
    String attribute = path.size() > 2 ? path.get(2) : "";
    return switch (path.getFirst() + "." + attribute) {
      case "services.volumes" ->
          path.size() == 4 || path.getLast().equals("source") ? HOST_PATH : ELSEWHERE;
      case "volumes.driver_opts" -> path.getLast().equals("device") ? HOST_PATH : ELSEWHERE;
      case "configs.file", "secrets.file" -> HOST_PATH;
      case "services.build" ->
          path.contains("args") || path.contains("labels") ? ELSEWHERE : LOCAL_PATH;
      case "services.env_file", "services.label_file", "services.extends", "services.develop" ->
          LOCAL_PATH;
      default -> ELSEWHERE;
    };
  }
}
