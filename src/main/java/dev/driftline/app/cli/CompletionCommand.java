package dev.driftline.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.Line;
import dev.driftline.base.Worded;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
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
final class CompletionCommand extends Subcommand {
  private enum Shell implements Worded {
    BASH,
    ZSH,
    FISH
  }

  @Parameters(paramLabel = "bash|zsh|fish", description = "The shell.")
  private Shell shell = Shell.BASH;

  /** The scripts call this, so that they never go out of date. */
  @Option(names = "--after", hidden = true)
  private @Nullable String typed;

  @Override
  public Integer call() {
    if (typed != null) {
      new Completions(root(), invocation().computer())
          .after(typed.lines().skip(1).toList())
          .forEach(word -> terminal().print(Line.of(word)));
      return ExitCode.OK;
    }
    try (InputStream script =
        CompletionCommand.class.getResourceAsStream("completion." + shell.word())) {
      terminal().document(new String(Objects.requireNonNull(script).readAllBytes(), UTF_8));
      return ExitCode.OK;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
