package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.cli.output.Terminal;
import dev.driftline.base.Computer;
import dev.driftline.fleet.TestStack;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Runs all that picocli knows, so that a test of every command covers later ones too. */
public final class EveryCommand {
  private EveryCommand() {}

  public static void approve(TestStack stack) {
    CommandRun.of(stack.computer(), "approve", "--yes", "-w", stack.workspaceFile().toString())
        .exiting(0);
  }

  /**
   * What each command line printed, run in the stack's folder. Those that only read come first.
   *
   * @param operands by label, what to give where a command needs an operand; else its first choice
   */
  public static Map<String, String> run(TestStack stack, Map<String, String> operands) {
    Computer computer = new Computer(stack.computer().environment(), stack.home, stack.folder);
    Terminal silent = new Terminal(new StringWriter(), new StringWriter(), null, false, true);
    List<CommandSpec> commands =
        leaves(new Cli(computer, silent, (_, _, _, _) -> {}).parser(new String[] {"--help"}))
            .filter(command -> !command.name().equals("watch")) // it never ends: see WatchTest
            .toList();
    Map<String, String> printed = new LinkedHashMap<>();
    for (boolean changing : List.of(false, true)) {
      for (CommandSpec command : commands) {
        for (List<String> options : changing ? changingOptions(command) : readingOptions(command)) {
          List<String> words = new ArrayList<>(List.of(command.qualifiedName().split(" ")));
          words.removeFirst();
          words.addAll(options);
          if (Set.of("updates", "upgrade").contains(command.name())) {
            words.add("--offline"); // the lab's images have Docker Hub's names
          }
          command.options().stream()
              .filter(OptionSpec::required)
              .forEach(option ->
                  words.addAll(
                      List.of(
                          option.longestName(),
                          operands.getOrDefault(option.paramLabel(), option.paramLabel()))));
          command.positionalParameters().stream()
              .filter(PositionalParamSpec::required)
              .forEach(operand ->
                  words.add(
                      operands.getOrDefault(
                          operand.paramLabel(), operand.paramLabel().replaceFirst("\\|.*", ""))));
          String line = String.join(" ", words);
          words.addAll(List.of("-w", stack.workspaceFile().toString()));
          CommandRun run = CommandRun.of(computer, words.toArray(String[]::new));
          assertThat(run.err()).as(line).doesNotContain("--help' for usage", "Please report");
          printed.put(line, run.out() + run.err());
        }
      }
    }
    return printed;
  }

  private static List<List<String>> readingOptions(CommandSpec command) {
    return Stream.of(List.<String>of(), List.of("--format", "json"), List.of("--all"))
        .filter(options -> options.isEmpty() || command.findOption(options.getFirst()) != null)
        .toList();
  }

  private static List<List<String>> changingOptions(CommandSpec command) {
    return command.findOption("--yes") == null ? List.of() : List.of(List.of("--yes"));
  }

  private static Stream<CommandSpec> leaves(CommandLine command) {
    return command.getSubcommands().isEmpty()
        ? Stream.of(command.getCommandSpec())
        : command.getSubcommands().values().stream().distinct().flatMap(EveryCommand::leaves);
  }
}
