package dev.driftline.mode.uncloud;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.WorkFolder;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.LoadedStack;
import dev.driftline.mode.api.ScannedHost;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An Uncloud stack's files, loaded for one of its machines. {@code folder} is null if uc could not
 * read them.
 */
public record UncloudStack(UncloudProject stack, @Nullable Supplier<WorkFolder> folder)
    implements LoadedStack {
  @Override
  public StackConfig config() {
    return stack.config();
  }

  @Override
  public Project project() {
    return stack.project();
  }

  @Override
  public Stream<String> images() {
    return stack.images();
  }

  @Override
  public Stream<FileKey> files() {
    return stack.files();
  }

  @Override
  public List<Container> containers() {
    return stack.containers().toList();
  }

  /**
   * As if this were the only machine. {@link UncloudMode#together} assesses again once all are
   * read.
   */
  @Override
  public Assessment assess(LiveHost live, ScannedHost host, boolean forSync) {
    MachineState machine = new MachineState(stack, live);
    return new UncloudResult(
        new ClusterStack(List.of(machine), new Uc(stack, folder, host.computer())),
        machine,
        List.of(machine),
        forSync);
  }
}
