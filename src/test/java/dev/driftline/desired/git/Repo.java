package dev.driftline.desired.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.base.process.ProgramRun;
import dev.driftline.base.process.Programs;
import dev.driftline.desired.workspace.StateFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A repository that real git makes and changes. */
public final class Repo {
  public final Path folder;
  private final Path home;

  public Repo(Path home, String name) {
    this.home = home;
    this.folder = home.resolve(name);
    run(home, home, "git init -qb main '" + name + "'");
  }

  /** A computer with this computer's programs, and nothing else of it. */
  public static Computer computer(Path home) {
    return new Computer(
        Map.of(
            "PATH",
            home.resolve("bin")
                + ":"
                + Computer.current().variable("PATH").orElseThrow()
                + ":/usr/sbin",
            "HOME",
            home.toString(),
            "LC_ALL",
            "C.UTF-8",
            "GIT_CONFIG_NOSYSTEM",
            "1",
            "DRIFTLINE_HOME",
            home.resolve("state").toString()),
        home,
        home);
  }

  /** Runs a script that must succeed, and returns what it printed. */
  public static String run(Path home, Path folder, String script) {
    ProcessBuilder builder =
        computer(home)
            .process(Path.of("bash"), List.of("-ec", "exec 2>&1\n" + script))
            .directory(folder.toFile());
    for (String role : List.of("AUTHOR", "COMMITTER")) {
      builder
          .environment()
          .putAll(
              Map.of(
                  "GIT_" + role + "_NAME",
                  "Tester",
                  "GIT_" + role + "_EMAIL",
                  "tester@example.com"));
    }
    ProgramRun.Result result = Programs.run(builder, "", Duration.ofMinutes(2));
    assertThat(result.exitCode()).as("%s%n%s", script, result.output()).isZero();
    return result.output().strip();
  }

  public String sh(String script) {
    return run(home, folder, script);
  }

  /** Commits all that the script leaves, and returns the commit's ID. */
  public String commit(String subject, String script) {
    return sh(
        "{\n"
            + script
            + "\n} >/dev/null 2>&1\ngit add -A 2>/dev/null; git commit -q --allow-empty -m '"
            + subject
            + "'; git rev-parse HEAD");
  }

  /** As a new command would see it. */
  public static GitSource source(Computer computer, String url, String ref, boolean offline) {
    Repositories repositories =
        new Repositories(StateFolder.of(computer).path(), computer, offline);
    return new GitSource(
        "infra", Remote.of(url, computer.home(), computer).orElseThrow(), ref, false, repositories);
  }

  public Checkout checkout(String ref) {
    return source(computer(home), folder.toString(), ref, false).checkout();
  }

  public static String text(Checkout checkout, String file) {
    return new String(checkout.read(checkout.source().root().resolve(file)), UTF_8).strip();
  }
}
