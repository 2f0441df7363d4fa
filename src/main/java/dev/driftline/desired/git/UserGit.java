package dev.driftline.desired.git;

import dev.driftline.base.Computer;
import dev.driftline.base.Secret;
import dev.driftline.base.process.ProgramRun;
import dev.driftline.base.process.Programs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the user's own {@code git} knows: its settings and its credentials. Without one, nothing.
 */
record UserGit(Computer computer, Path folder) {
  private static final Duration LIMIT = Duration.ofSeconds(60);

  /** A setting's name, as git spells it back, and one of its values. */
  record Setting(String name, String value) {}

  Optional<String> setting(String name) {
    return run("", "config", "--get", name).map(String::strip).filter(value -> !value.isEmpty());
  }

  /** The {@code http.*} settings that apply to an address. */
  List<Setting> webSettings(Remote remote) {
    return settings("--get-urlmatch", "http", remote.address());
  }

  /** Applies the longest matching {@code url.*.insteadOf}. */
  Remote rewritten(Remote remote) {
    return settings("--get-regexp", "^url\\..*\\.insteadof$").stream()
        .filter(rule -> remote.url().startsWith(rule.value()))
        .max(Comparator.comparingInt(rule -> rule.value().length()))
        .map(rule ->
            new Remote(
                rule.name().replaceAll("^url\\.|\\.insteadof$", "")
                    + remote.url().substring(rule.value().length())))
        .orElse(remote);
  }

  /** Asks the credential helpers. The answer's keys are git's, such as {@code username}. */
  Map<String, Secret> credentials(String url) {
    Map<String, Secret> answer = new HashMap<>();
    run("url=" + url + "\n\n", "credential", "fill")
        .orElse("")
        .lines()
        .map(line -> line.split("=", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> answer.put(pair[0], new Secret(pair[1])));
    return answer;
  }

  private List<Setting> settings(String... query) {
    String[] arguments =
        Stream.concat(Stream.of("config", "-z"), Stream.of(query)).toArray(String[]::new);
    return Stream.of(run("", arguments).orElse("").split("\0", -1))
        .map(entry -> entry.split("\n", 2))
        .filter(pair -> pair.length == 2)
        .map(pair -> new Setting(pair[0], pair[1]))
        .toList();
  }

  private Optional<String> run(String input, String... arguments) {
    return computer
        .program("git")
        .map(git -> {
          ProcessBuilder builder =
              computer.process(git, List.of(arguments)).directory(folder.toFile());
          // A fetch may run unattended, so it must not prompt.
          builder
              .environment()
              .putAll(Map.of("GIT_TERMINAL_PROMPT", "0", "GCM_INTERACTIVE", "never"));
          return Programs.run(builder, input, LIMIT);
        })
        .filter(result -> result.exitCode() == 0)
        .map(ProgramRun.Result::output);
  }
}
