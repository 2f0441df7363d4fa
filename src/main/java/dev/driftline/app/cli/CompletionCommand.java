package dev.driftline.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.Invocation;
import dev.driftline.app.cli.output.Line;
import dev.driftline.base.Worded;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code driftline completion}. */
@Command(
    name = "completion",
    description = "Print a script that completes commands, options, stacks and hosts in a shell.",
    footer = {
      "%nExamples:",
      "  source <(driftline completion bash)    In ~/.bashrc",
      "  source <(driftline completion zsh)     In ~/.zshrc, after compinit",
      "  driftline completion fish | source     In ~/.config/fish/config.fish"
    })
final class CompletionCommand implements Callable<Integer> {
  private enum Shell implements Worded {
    BASH,
    ZSH,
    FISH
  }

  private final Invocation invocation;
  private final Supplier<CommandSpec> commands;

  @Parameters(paramLabel = "bash|zsh|fish", description = "The shell.")
  private Shell shell = Shell.BASH;

  /** The scripts call this, so that they never go out of date. */
  @Option(names = "--after", hidden = true)
  private @Nullable String typed;

  CompletionCommand(Invocation invocation, Supplier<CommandSpec> commands) {
    this.invocation = invocation;
    this.commands = commands;
  }

  @Override
  public Integer call() {
    if (typed != null) {
      new Completions(commands.get(), invocation.computer())
          .after(typed.lines().skip(1).toList())
          .forEach(word -> invocation.terminal().print(Line.of(word)));
      return ExitCode.OK;
    }
    try (InputStream script =
        CompletionCommand.class.getResourceAsStream("completion." + shell.word())) {
      invocation
          .terminal()
          .document(new String(Objects.requireNonNull(script).readAllBytes(), UTF_8));
      return ExitCode.OK;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
