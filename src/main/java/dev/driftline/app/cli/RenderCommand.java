package dev.driftline.app.cli;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.load.Rendering;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.desired.git.Checkout;
import dev.driftline.desired.git.IncludingFiles;
import dev.driftline.desired.resolve.DecryptedValues;
import dev.driftline.desired.resolve.DecryptingFiles;
import dev.driftline.desired.resolve.Sops;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.source.FolderTree;
import dev.driftline.desired.source.OverlaidTree;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.source.SourceTree;
import dev.driftline.desired.source.SuppliedFiles;
import dev.driftline.drift.secrets.RenderMasking;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code driftline render}. */
@Command(
    name = "render",
    description = {
      "Print a compose project as 'docker compose config' does.",
      "Needs no workspace or host. Like Compose, it sees this shell's variables and prints plain",
      "files in full. It leaves secret:// as written, and masks what it decrypts with SOPS."
    },
    footer = {
      "%nExample:",
      "  driftline render -f compose.yaml -f prod.yaml --format json",
      "%nExits 0 if the project loads, and 2 if it does not."
    })
final class RenderCommand extends Subcommand {
  private static final String INPUT = "-";

  private enum Format {
    YAML,
    JSON
  }

  @Option(
      names = {"-p", "--project-name"},
      paramLabel = "NAME",
      description = "Default: what Compose would call it.")
  private @Nullable String projectName;

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description =
          "A compose file, or - for standard input; repeat to merge. Default: what Compose would find.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--env-file",
      paramLabel = "FILE",
      description = "Variables for interpolation; may be repeated. Default: .env.")
  private List<String> envFiles = new ArrayList<>();

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "Turn a profile on; may be repeated.")
  private List<String> profiles = new ArrayList<>();

  @Option(names = "--format", paramLabel = "yaml|json", description = "Default: yaml.")
  private Format format = Format.YAML;

  @Override
  public Integer call() {
    Path folder = invocation().computer().workingDirectory();
    SourceFiles disk =
        new IncludingFiles(
            new SuppliedFiles(
                files.contains(INPUT)
                    ? Map.of(path(INPUT), FolderFiles.read(System.in, "Standard input"))
                    : Map.of(),
                new FolderFiles()),
            invocation().access().repositories());
    OverlaidTree tree =
        new OverlaidTree(new FolderTree(folder, disk), folder, null, Set.of(), disk);
    DecryptingFiles sources = new DecryptingFiles(tree, new Sops(invocation().computer()));
    Project project =
        RenderMasking.of(DecryptedValues.mark(ComposeLoader.load(request(), sources), sources));
    for (SourceTree included : tree.included().values()) {
      if (included instanceof Checkout checkout && checkout.fetch().failure() != null) {
        throw new DriftlineException(
            checkout.fetch().failure() + " With --offline, the last good commit is used.");
      }
    }
    project
        .warnings()
        .forEach(warning -> terminal().tell(warning.origin() + ": " + warning.message()));
    project.provenance().variableUses().stream()
        .filter(use -> use.resolution() == VariableUse.Resolution.BLANK)
        .map(use -> use.origin() + ": " + use.variable() + " is not set, so it is empty.")
        .distinct()
        .forEach(terminal()::tell);
    terminal().document(format == Format.JSON ? Rendering.json(project) : Rendering.yaml(project));
    return ExitCode.OK;
  }

  private LoadRequest request() {
    Computer computer = invocation().computer();
    return new LoadRequest(
        computer.workingDirectory(),
        true,
        projectName,
        files.stream().map(this::path).toList(),
        List.of(),
        envFiles.isEmpty() ? null : envFiles.stream().map(invocation()::path).toList(),
        computer.environment(),
        profiles,
        new HostPaths.Local(computer.home()));
  }

  /**
   * Standard input lies beside the first real file, which as for Compose sets the project's folder.
   */
  private Path path(String file) {
    Path first =
        invocation()
            .path(files.stream().filter(other -> !other.equals(INPUT)).findFirst().orElse(INPUT));
    return file.equals(INPUT) ? first.resolveSibling("(standard input)") : invocation().path(file);
  }
}
