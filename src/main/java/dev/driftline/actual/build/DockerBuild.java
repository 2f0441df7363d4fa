package dev.driftline.actual.build;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.files.FileAccess;
import dev.driftline.actual.transport.SshQuestions;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.ShellText;
import dev.driftline.base.process.ProgramException;
import dev.driftline.base.process.ProgramRun;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Builds images on a host with the user's own {@code docker}, so that BuildKit and logins apply.
 */
public record DockerBuild(Engine engine, Computer computer, @Nullable FileAccess contextOnHost) {

  private static final Duration LIMIT = Duration.ofHours(12);
  private static final int LINES_IN_ERROR = 8;

  /** For a context on this computer. */
  public DockerBuild(Engine engine, Computer computer) {
    this(engine, computer, null);
  }

  /**
   * Fails with a {@link DriftlineException} that ends with the build's last lines.
   *
   * @param projectModel the whole project, for its secrets and other services. A secret that comes
   *     from a variable must have the value as its {@code content}.
   * @param output gets each line, on another thread
   */
  public void run(
      String image,
      JsonNode build,
      Map<String, String> labels,
      JsonNode projectModel,
      boolean pull,
      Consumer<String> output,
      BooleanSupplier cancelled) {
    HostContextArchive archive =
        contextOnHost == null ? null : new HostContextArchive(engine, contextOnHost, build);
    BuildCommand command =
        archive == null
            ? new BuildCommand(image, build, labels, projectModel, pull)
            : new BuildCommand(
                image, archive.fromInput(), labels, archive.withSecrets(projectModel), pull);
    Path docker = computer.program("docker").orElseThrow(() -> withoutDocker(image, command));
    ProgramRun run =
        new ProgramRun(prepare(docker, command), LIMIT).input(command.input()).until(cancelled);
    if (archive != null) {
      run.input(archive::writeTo);
    }
    try {
      if (run.stream(line -> output.accept(command.mask(line))).exitCode() != 0) {
        String ending = command.mask(run.lastLines(LINES_IN_ERROR));
        throw new DriftlineException(
            "The build of " + image + " failed:\n" + ending + advice(ending));
      }
    } catch (ProgramException e) {
      throw new DriftlineException("The build of " + image + " " + e.reason() + ".", e);
    }
  }

  private ProcessBuilder prepare(Path docker, BuildCommand command) {
    // Another builder would keep the image from this host, and the command names its platform.
    Computer pointed =
        computer
            .without(engine.dockerEnvironment().keySet())
            .without(List.of("BUILDX_BUILDER", "DOCKER_DEFAULT_PLATFORM"))
            .with(hostVariables())
            .with(command.environment())
            .with("BUILDKIT_PROGRESS", "plain");
    return SshQuestions.withoutPrompts(pointed.process(docker, command.arguments()));
  }

  private Map<String, String> hostVariables() {
    Map<String, String> variables = new TreeMap<>(engine.dockerEnvironment());
    variables.values().removeIf(String::isEmpty);
    return variables;
  }

  private DriftlineException withoutDocker(String image, BuildCommand command) {
    String variables =
        hostVariables().entrySet().stream()
            .map(each -> each.getKey() + "=" + ShellText.word(each.getValue()) + " ")
            .collect(Collectors.joining());
    return new DriftlineException(
        "Building %s needs the docker command, which is not on PATH. Install it, or run this where it is, with the compose file's values in place of any \"...\":\n  %s%s%s"
            .formatted(
                image,
                variables,
                command.display(),
                command.input().isEmpty()
                    ? ""
                    : "\nGive it the text of dockerfile_inline as its input."));
  }

  private static String advice(String ending) {
    return ending.contains("unknown flag")
        ? "\nThis option needs BuildKit. Install Docker's buildx plugin on this computer."
        : "";
  }
}
