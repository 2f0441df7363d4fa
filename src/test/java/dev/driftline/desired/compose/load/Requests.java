package dev.driftline.desired.compose.load;

import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.LoadRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Requests for a folder's default files. */
public final class Requests {
  private Requests() {}

  public static LoadRequest local(Path folder, String project, Map<String, String> variables) {
    return of(folder, project, variables, new HostPaths.Local(folder));
  }

  public static LoadRequest of(
      Path folder, String project, Map<String, String> variables, HostPaths paths) {
    return new LoadRequest(
        folder, false, project, List.of(), List.of(), null, variables, List.of(), paths);
  }
}
