package dev.driftline.fleet;

import dev.driftline.check.Projects;
import dev.driftline.compose.Project;
import dev.driftline.live.FileKey;
import dev.driftline.live.LiveHost;
import dev.driftline.model.Desk;
import dev.driftline.workspace.StackConfig;
import java.util.List;
import java.util.stream.Stream;

/** A stack whose files are loaded, and which can say what else must be read from its host. */
interface LoadedStack {
  StackConfig config();

  Project project();

  Stream<String> images();

  Stream<FileKey> files();

  /** {@code forSync} asks for what only a plan needs, and a mere read can spare. */
  Judgement judge(
      LiveHost host, Projects projects, List<StackConfig> neighbours, boolean forSync, Desk desk);
}
