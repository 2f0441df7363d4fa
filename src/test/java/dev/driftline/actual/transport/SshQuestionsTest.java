package dev.driftline.actual.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.base.OperatingSystem;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SshQuestionsTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "Enter passphrase for key '/home/me/.ssh/id_ed25519':, answer 1",
    "(deploy@edge) Password:, answer 1",
    "Password:, answer 2"
  })
  void anAnswerIsReusedOnlyWhereTheQuestionSaysWhatItIsFor(
      String question, String second, @TempDir Path home) throws IOException {
    AtomicInteger asked = new AtomicInteger();
    try (SshQuestions questions =
        SshQuestions.open(_ -> Optional.of("answer " + asked.incrementAndGet())).orElseThrow()) {
      assertThat(askAsANewSsh(questions, home, question)).isEqualTo("answer 1");
      assertThat(askAsANewSsh(questions, home, question)).isEqualTo(second);
    }
  }

  @Test
  void onWindowsSshRunsTheLauncherWhichPassesOnAllOfAQuestion(@TempDir Path home)
      throws IOException {
    Path launcher =
        Lab.script(
            home.resolve("Driftline.exe"),
            "exec '%s/bin/java' -cp '%s' dev.driftline.Main \"$@\""
                .formatted(System.getProperty("java.home"), System.getProperty("java.class.path")));
    String question = "The key of \"a&b\" is new.\nContinue (yes/no)?";
    SshQuestions.Operator echo = asked -> Optional.of(asked.text());

    assertThat(SshQuestions.open(OperatingSystem.WINDOWS, null, echo)).isEmpty();
    try (SshQuestions questions =
        SshQuestions.open(OperatingSystem.WINDOWS, launcher.toString(), echo).orElseThrow()) {
      assertThat(askAsANewSsh(questions, home, question)).isEqualTo(question);
      assertThat(AskPass.isCalled(questions.on(new Computer(Map.of(), home, home)))).isFalse();
    }
  }

  /** The shell stays as the program's parent, in ssh's place. */
  private static String askAsANewSsh(SshQuestions questions, Path home, String question)
      throws IOException {
    Process shell =
        SshQuestions.withoutPrompts(
                questions
                    .on(new Computer(Map.of(), home, home))
                    .process(
                        Path.of("/bin/sh"),
                        List.of("-c", "\"$SSH_ASKPASS\" \"$0\"; exit $?", question)))
            .directory(null)
            .start();
    return new String(shell.getInputStream().readAllBytes(), UTF_8).strip();
  }
}
