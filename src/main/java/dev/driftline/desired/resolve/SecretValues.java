package dev.driftline.desired.resolve;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.InputException;
import dev.driftline.base.OperatingSystem;
import dev.driftline.base.Secret;
import dev.driftline.base.Utf8;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.SecretProvider;
import dev.driftline.desired.compose.syntax.ShellWords;
import dev.driftline.desired.source.GitInclude;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.source.WorkFolder;
import dev.driftline.desired.trust.Command;
import dev.driftline.desired.trust.Commands;
import dev.driftline.desired.trust.Launch;
import dev.driftline.desired.trust.SourceCommand;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Asks the providers of one stack for their secrets, each at most once. */
public final class SecretValues {
  private static final Duration COMMAND_LIMIT = Duration.ofMinutes(1);

  private final SourceFiles files;
  private final Commands commands;
  private final Supplier<WorkFolder> workFolder;
  private final Computer computer;
  private final List<String> untrusted;
  private final Map<String, Secret> values = new HashMap<>();

  /**
   * No command sees the variables of the {@code untrusted} env files, by which a host could steer
   * it.
   */
  public SecretValues(
      SourceFiles files,
      Commands commands,
      Supplier<WorkFolder> workFolder,
      List<String> untrusted,
      Computer computer) {
    this.untrusted = untrusted;
    this.files = files;
    this.commands = commands;
    this.workFolder = workFolder;
    this.computer = computer;
  }

  /** What was resolved so far, which the text of a later failure may hold. */
  public Collection<Secret> known() {
    return List.copyOf(values.values());
  }

  /** No command runs unless all are approved. */
  Map<String, Secret> of(Set<String> names, Project project) {
    List<SecretProvider.FromCommand> needed =
        names.stream()
            .map(project.providers()::get)
            .filter(SecretProvider.FromCommand.class::isInstance)
            .map(SecretProvider.FromCommand.class::cast)
            .toList();
    List<Command> toRun = needed.stream().map(SecretValues::command).toList();
    try {
      commands.require(toRun);
    } catch (DriftlineException e) {
      throw new InputException(needed.getFirst().origin(), e.getMessage());
    }
    for (String name : names) {
      values.computeIfAbsent(
          name, _ -> value(name, Objects.requireNonNull(project.providers().get(name)), project));
    }
    return Map.copyOf(values);
  }

  private Secret value(String name, SecretProvider provider, Project project) {
    try {
      return switch (provider) {
        case SecretProvider.FromFile file ->
            new Secret(
                text(
                    files.read(
                        files.isOnHost()
                            ? file.base().resolve(file.written())
                            : GitInclude.confined(
                                computer.resolve(file.base(), file.written()),
                                file.origin(),
                                file.base()))));
        case SecretProvider.FromVariable variable ->
            Optional.ofNullable(variable.value())
                .orElseThrow(() ->
                    new DriftlineException(
                        "The variable "
                            + variable.name()
                            + " is not set. Set it in .env, or name it under the stack's environment."));
        case SecretProvider.FromCommand command -> output(command, project);
        case SecretProvider.OnHost _ ->
            throw new DriftlineException(
                "Only the engine can read it. Give it a file, an environment variable or an x-command.");
      };
    } catch (DriftlineException e) {
      throw new InputException(
          provider.origin(), "the secret \"" + name + "\" has no value. " + e.getMessage());
    }
  }

  private Secret output(SecretProvider.FromCommand provider, Project project) {
    // The user's session lets a password manager unlock; a source's own PATH would change what was
    // approved.
    Map<String, String> environment =
        OperatingSystem.CURRENT.variables(files.isOnHost() ? Map.of() : project.variables());
    environment
        .keySet()
        .removeIf(name ->
            name.matches("(?i)PATH|(LD|DYLD)_.*|(BASH_)?ENV")
                || untrusted.stream().anyMatch(text -> text.replace("\0", "").contains(name)));
    environment.putAll(computer.environment());
    try (WorkFolder folder = workFolder.get()) {
      String output =
          text(
              commands
                  .capture(command(provider), new Launch(folder.path(), environment, COMMAND_LIMIT))
                  .bytes());
      String value = output.replaceFirst("\\r?\\n\\z", "");
      if (value.isEmpty()) {
        throw new DriftlineException("Its command printed nothing.");
      }
      return new Secret(value);
    }
  }

  private static Command command(SecretProvider.FromCommand provider) {
    try {
      ShellWords split = ShellWords.split(provider.line());
      if (split.cutShort() || split.words().isEmpty()) {
        throw new DriftlineException(
            "runs without a shell. For a pipe or a redirection, write sh -c '…'");
      }
      return Command.direct(SourceCommand.Purpose.SECRET, split.words());
    } catch (DriftlineException e) {
      throw new InputException(provider.origin(), "a secret's command " + e.getMessage() + ".");
    }
  }

  /** Verbatim, but for a byte order mark. */
  private static String text(byte[] bytes) {
    return Utf8.text(bytes)
        .map(text -> text.replaceFirst("^\uFEFF", ""))
        .orElseThrow(
            () -> new DriftlineException("It is not UTF-8 text, so no variable can hold it."));
  }
}
