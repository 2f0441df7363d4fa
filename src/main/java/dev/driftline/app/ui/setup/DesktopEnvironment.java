package dev.driftline.app.ui.setup;

import dev.driftline.actual.transport.SshQuestions;
import dev.driftline.base.Computer;
import dev.driftline.base.OperatingSystem;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** This computer as the window uses it: it finds programs as a terminal would, and ssh can ask. */
public final class DesktopEnvironment implements AutoCloseable {

  private final CompletableFuture<Setup> window = new CompletableFuture<>();
  private final Optional<SshQuestions> questions =
      SshQuestions.open(question -> window.join().ask(question));
  private final Computer computer;

  public DesktopEnvironment(Computer started) {
    Computer finding =
        started.with(
            "PATH",
            ProgramPath.of(
                OperatingSystem.CURRENT,
                started.variable("PATH").orElse(""),
                started.home().toString()));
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
}
