package dev.driftline.app.ui.setup;

import dev.driftline.actual.transport.SshQuestions;
import dev.driftline.base.Computer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** This computer as the window uses it: it finds programs as a terminal would, and ssh can ask. */
public final class DesktopEnvironment implements AutoCloseable {
  /** A desktop starts apps without the PATH that a shell's profile sets. */
  private static final List<String> USUAL_FOLDERS =
      List.of(
          "/usr/local/bin",
          "/opt/homebrew/bin",
          "/opt/local/bin",
          "/home/linuxbrew/.linuxbrew/bin",
          "/snap/bin",
          "/run/current-system/sw/bin",
          "/Applications/Docker.app/Contents/Resources/bin",
          "~/.nix-profile/bin",
          "~/.local/bin",
          "~/bin",
          "~/go/bin",
          "~/.docker/bin",
          "/usr/bin",
          "/bin");

  private final CompletableFuture<Setup> window = new CompletableFuture<>();
  private final Optional<SshQuestions> questions =
      SshQuestions.open(question -> window.join().ask(question));
  private final Computer computer;

  public DesktopEnvironment(Computer started) {
    Computer finding = Computer.isWindows() ? started : started.with("PATH", path(started));
    computer = questions.map(open -> open.on(finding)).orElse(finding);
  }

  public Computer computer() {
    return computer;
  }

  public void askThrough(Setup setup) {
    questions.ifPresent(open -> setup.beforeEachTest(open::forgetRefusals));
    window.complete(setup);
  }

  @Override
  public void close() {
    questions.ifPresent(SshQuestions::close);
  }

  private static String path(Computer computer) {
    Stream<String> usual =
        USUAL_FOLDERS.stream().map(folder -> computer.resolve(computer.home(), folder).toString());
    return Stream.concat(
            computer.variable("PATH").stream().flatMap(path -> Arrays.stream(path.split(":", -1))),
            usual)
        .distinct()
        .collect(Collectors.joining(":"));
  }
}
