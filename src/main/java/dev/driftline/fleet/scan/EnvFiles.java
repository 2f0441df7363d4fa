package dev.driftline.fleet.scan;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Origin;
import dev.driftline.base.yaml.TextDecoder;
import dev.driftline.desired.source.OverlaidTree;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.secrets.Secrets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A stack's env files, which a repository often leaves to this computer. */
public record EnvFiles(StackRead read) {
  private static final Pattern MISSING = Pattern.compile("the env file (.+) does not exist");

  static Optional<Path> missingIn(String fault) {
    return MISSING.matcher(fault).results().map(match -> Path.of(match.group(1))).findFirst();
  }

  /** The overlay's, for which the source has its own. */
  List<Path> unusedInOverlay() {
    if (read.written().isEmpty() || read.config().source().overlay() == null) {
      return List.of();
    }
    OverlaidTree tree = read.files().tree();
    return read.files().envFiles().stream()
        .filter(tree::holds)
        .flatMap(file -> tree.inOverlay(file).stream())
        .toList();
  }

  /** One that git lacks, where the stack runs and its report shows the want of it. */
  Optional<Path> missing(StackReport report) {
    if (read.files().git().isEmpty()
        || read.config().source().unlisted() != null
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
        faults.contains(" is not set, ") || (read.written().isEmpty() && usesVariables(report));
    OverlaidTree tree = read.files().tree();
    return Stream.concat(
            missingIn(faults).stream(),
            read.files().envFiles().stream()
                .filter(file -> wanting || faults.contains(file + " does not exist")))
        .filter(file ->
            file.startsWith(read.config().folder())
                && !tree.holds(file)
                && tree.inOverlay(file).isEmpty()
                && read.hostEnv().entrySet().stream()
                    .noneMatch(onHost ->
                        onHost.getValue().exists()
                            && onHost.getKey().endsWith("/" + file.getFileName())))
        .findFirst();
  }

  /**
   * For a stack on a host: the one that can take the live values of the variables that it lacks.
   */
  Optional<Path> lackingVariables(StackReport report, Set<String> suspects) {
    boolean wanting = !suspects.isEmpty() || (read.written().isEmpty() && usesVariables(report));
    return read.files().envFiles().reversed().stream()
        .filter(_ ->
            wanting
                && report.services().stream().anyMatch(service -> !service.containers().isEmpty()))
        .findFirst();
  }

  /** The line that a fault is on. Empty where it is in no file of the stack. */
  String lineOf(Origin fault) {
    return text(fault.file()).lines().skip(Math.max(0, fault.line() - 1)).findFirst().orElse("");
  }

  /** When the files do not load, a command's errors may still quote what the env files hold. */
  void teach(Secrets secrets) {
    if (read.written().isEmpty() && read.files().isOpen()) {
      read.files().envFiles().stream()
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
      return TextDecoder.decode(read.files().tree().read(file), file);
    } catch (DriftlineException e) {
      return "";
    }
  }
}
