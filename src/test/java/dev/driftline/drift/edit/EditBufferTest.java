package dev.driftline.drift.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditBufferTest {
  private static final String ENV =
      "# Mine\r\nDB_PASSWORD=CANARY-1\r\nOPAQUE=x9Kq$2v!Lm\nLEVEL=info\r\n";

  @Test
  void secretsAreMaskedUntilRevealedAndComeBackInAnEdit() {
    EditBuffer buffer = buffer(".env", ENV.getBytes(UTF_8));
    assertThat(buffer.text())
        .isEqualTo("# Mine\nDB_PASSWORD=‹secret 1›\nOPAQUE=‹secret 2›\nLEVEL=info\n");

    buffer.setText(buffer.text().replace("info", "debug") + "COPY=‹secret 1›\n");
    buffer.reveal(true);
    assertThat(buffer.text()).contains("COPY=CANARY-1");
    assertThat(buffer.edit().textAfter())
        .isEqualTo(ENV.replace("info", "debug") + "COPY=CANARY-1\r\n");
  }

  @Test
  void aVariableInAComposeFileIsNoSecretAndAKeyFileIsOneThroughout() {
    String compose =
        "services:\n  a:\n    environment:\n      DB_PASSWORD: ${DB_PASSWORD}\n      TOKEN: CANARY-2\n";
    assertThat(buffer("compose.yaml", compose.getBytes(UTF_8)).text())
        .isEqualTo(compose.replace("CANARY-2", "‹secret 1›"));
    assertThat(buffer("tls.key", "one\ntwo\n".getBytes(UTF_8)).text())
        .isEqualTo("‹secret 1›\n‹secret 2›\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"‹secret 1", "secret 1›", "‹secrxet 1›", "‹secret 9›", "‹secret x1›"})
  void aDamagedPlaceholderIsNeverSavedAsAPassword(String damaged) {
    EditBuffer buffer = buffer(".env", ENV.getBytes(UTF_8));
    buffer.setText(buffer.text().replace("‹secret 1›", damaged));

    assertThatThrownBy(buffer::edit).hasMessageStartingWith(".env:2: ");
  }

  @Test
  void aFileThatIsNotTypedInKeepsEveryByte() {
    List<String> parts =
        List.of("A=1", "PASSWORD=é$1\\", "‹secret 1›", "# x", " ", "\n", "\r\n", "\r");
    Random random = new Random(16);
    for (int round = 0; round < 500; round++) {
      String text =
          random
              .ints(random.nextInt(12), 0, parts.size())
              .mapToObj(parts::get)
              .collect(Collectors.joining());
      byte[] bytes =
          round % 2 == 0
              ? text.getBytes(UTF_8)
              : ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE);
      EditBuffer buffer = buffer(".env", bytes);
      buffer.reveal(true);
      buffer.reveal(false);

      assertThat(buffer.isChanged()).as(text).isFalse();
      assertThat(buffer.edit().after()).as(text).isEqualTo(bytes);
    }
  }

  private static EditBuffer buffer(String name, byte[] bytes) {
    Secrets secrets = new Secrets(new SecretNames(List.of()));
    return new EditBuffer(
        Path.of("/s", name),
        bytes,
        (text, standIn) -> secrets.editable("/s/" + name, text, false, standIn));
  }
}
