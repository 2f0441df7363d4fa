package dev.driftline.actual.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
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
      String program =
          SshQuestions.withoutPrompts(
                  questions
                      .on(new Computer(Map.of(), home, home))
                      .process(Path.of("ssh"), List.of()))
              .environment()
              .get("SSH_ASKPASS");

      assertThat(askAsANewSsh(program, question)).isEqualTo("answer 1");
      assertThat(askAsANewSsh(program, question)).isEqualTo(second);
    }
  }

  /** The shell stays as the program's parent, in ssh's place. */
  private static String askAsANewSsh(String program, String question) throws IOException {
    Process shell =
        new ProcessBuilder("sh", "-c", "\"$0\" \"$1\"; exit $?", program, question).start();
    return new String(shell.getInputStream().readAllBytes(), UTF_8).strip();
  }
}
