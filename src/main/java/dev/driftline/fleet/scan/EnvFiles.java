package dev.driftline.fleet.scan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Origin;
import dev.driftline.base.yaml.TextDecoder;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.desired.source.OverlaidTree;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.secrets.Secrets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A stack's env files, which a repository often leaves to this computer. */
public record EnvFiles(StackFiles stack) {
  private static final Pattern MISSING = Pattern.compile("the env file (.+) does not exist");

  static Optional<Path> missingIn(String fault) {
    return MISSING.matcher(fault).results().map(match -> Path.of(match.group(1))).findFirst();
  }

  /** Whether an env file that was not found could change the project. */
  public static boolean wantsMore(Project project) {
    return project.provenance().variableUses().stream()
            .anyMatch(use -> use.resolution() != VariableUse.Resolution.SET)
        || project
            .model()
            .path("services")
            .valueStream()
            .flatMap(service -> service.path("environment").valueStream())
            .anyMatch(JsonNode::isNull)
        || project
            .model()
            .path("services")
            .propertyStream()
            .anyMatch(service ->
                project
                    .provenance()
                    .origin(List.of("services", service.getKey(), "env_file", "0", "required"))
                    .isPresent());
  }

  /** The overlay's, for which the source has its own. */
  List<Path> unusedInOverlay() {
    if (stack.loaded().isEmpty() || stack.config().source().overlay() == null) {
      return List.of();
    }
    OverlaidTree tree = stack.tree();
    return stack.envFiles().stream()
        .filter(tree::holds)
        .flatMap(file -> tree.inOverlay(file).stream())
        .toList();
  }

  /** One that git lacks, where the stack runs and its report shows the want of it. */
  Optional<Path> missing(StackReport report) {
    if (stack.checkout().isEmpty()
        || stack.config().source().unlisted() != null
        || report.services().stream().allMatch(service -> service.containers().isEmpty())) {
      return Optional.empty();
    }
    String faults =
        report.findings().stream()
            .filter(finding -> finding.kind() == Kind.SOURCE)
            .map(Finding::message)
            .collect(Collectors.joining("\n"));
    // An empty variable often makes a file invalid, in words that do not name it.
    boolean wanting =
        faults.contains(" is not set, ") || (stack.loaded().isEmpty() && usesVariables(report));
    OverlaidTree tree = stack.tree();
    return Stream.concat(
            missingIn(faults).stream(),
            stack.envFiles().stream()
                .filter(file -> wanting || faults.contains(file + " does not exist")))
        .filter(file ->
            file.startsWith(stack.config().folder())
                && !tree.holds(file)
                && tree.inOverlay(file).isEmpty()
                && stack.hostEnvFiles().entrySet().stream()
                    .noneMatch(onHost ->
                        onHost.getValue().exists()
                            && onHost.getKey().endsWith("/" + file.getFileName())))
        .findFirst();
  }

  /** The line that a fault is on. Empty where it is in no file of the stack. */
  String lineOf(Origin fault) {
    return text(fault.file()).lines().skip(Math.max(0, fault.line() - 1)).findFirst().orElse("");
  }

  /** When the files do not load, a command's errors may still quote what the env files hold. */
  void teach(Secrets secrets) {
    if (stack.loaded().isEmpty() && (stack.isLocal() || stack.checkout().isPresent())) {
      stack.envFiles().stream()
          .flatMap(file -> text(file).lines())
          .map(line -> line.split("=", 2))
          .filter(pair -> pair.length == 2)
          .forEach(pair ->
              secrets.learnPrivate(
                  pair[0].strip(), pair[1].strip().replaceAll("^[\"']|[\"']$", "")));
    }
  }

  private boolean usesVariables(StackReport report) {
    return report.findings().stream()
        .anyMatch(finding ->
            finding.message().contains("the required variable ")
                || (finding.origin() != null
                    && !finding.message().contains("`")
                    && lineOf(finding.origin()).contains("$")));
  }

  private String text(Path file) {
    try {
      return TextDecoder.decode(stack.tree().read(file), file);
    } catch (DriftlineException e) {
      return "";
    }
  }
}
