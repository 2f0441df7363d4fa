package dev.driftline.app.cli;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.workspace.SourceAccess;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.desired.workspace.Workspaces;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The words that may come next on a command line. No host is contacted. */
record Completions(CommandSpec root, Computer computer) {
  /** Any other word would need quoting, and a shell might run a part of it. */
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_.-]+");

  /** Empty where only the shell can tell, as for a file. */
  List<String> after(List<String> words) {
    CommandSpec command = root;
    OptionSpec awaiting = null;
    Path workspace = null;
    for (String word : words) {
      CommandLine subcommand = command.subcommands().get(word);
      if (awaiting != null) {
        if (word.equals("=")) {
          continue; // bash splits --host=edge into three words
        }
        workspace =
            awaiting.longestName().equals("--workspace")
                ? computer.resolve(computer.workingDirectory(), word)
                : workspace;
        awaiting = null;
      } else if (subcommand != null) {
        command = subcommand.getCommandSpec();
      } else {
        OptionSpec option = command.optionsMap().get(word);
        awaiting = option != null && option.arity().min() > 0 ? option : null;
      }
    }
    Path named = workspace;
    Stream<String> candidates =
        awaiting != null
            ? values(awaiting, named)
            : Stream.of(
                    command.subcommands().keySet().stream(),
                    command.positionalParameters().stream().flatMap(each -> values(each, named)),
                    command.options().stream()
                        .filter(option -> !option.hidden())
                        .map(OptionSpec::longestName))
                .flatMap(each -> each);
    return candidates.filter(PLAIN.asMatchPredicate()).distinct().toList();
  }

  private Stream<String> values(ArgSpec argument, @Nullable Path named) {
    String label = argument.paramLabel();
    return switch (label) {
      case "STACK" ->
          workspace(named)
              .flatMap(found -> found.stacks().stream())
              .map(stack -> stack.id().name());
      case "HOST" -> workspace(named).flatMap(found -> found.hosts().keySet().stream());
      default -> label.contains("|") ? Arrays.stream(label.split("\\|", -1)) : Stream.empty();
    };
  }

  private Stream<Workspace> workspace(@Nullable Path named) {
    try {
      return Workspaces.locate(computer, named)
          .map(file -> Workspaces.read(file, computer, SourceAccess.of(computer, true)))
          .stream();
    } catch (DriftlineException e) {
      return Stream.empty(); // the command itself will say what is wrong
    }
  }
}
