package dev.driftline.app.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TerminalTest {
  private static final String HOSTILE = "a\033[2J\r\n\u009b\u202e\007é";

  private final StringWriter out = new StringWriter();

  private Terminal terminal(boolean colour) {
    return new Terminal(out, out, null, colour, true);
  }

  @Test
  void onlyItsOwnColoursReachTheTerminal() {
    terminal(true).print(Line.of(Tone.BAD, HOSTILE));

    assertThat(out).hasToString("\033[31ma\\u001b[2J\\r\\n\\u009b\\u202e\\u0007é\033[0m\n");
  }

  @Test
  void errorsAreNeutralisedToo() {
    terminal(false).tell(HOSTILE);

    assertThat(out).hasToString("a\\u001b[2J\n\\u009b\\u202e\\u0007é\n");
  }

  @Test
  void jsonIsSafeToPrintAndKeepsItsValues() throws IOException {
    terminal(false).json(Json.object().put("text", HOSTILE));

    assertThat(out.toString()).doesNotContain("\033", "\u009b", "\u202e");
    assertThat(Json.parse(out.toString()).path("text").asText()).isEqualTo(HOSTILE);
  }

  @ParameterizedTest(name = "TERM={0} NO_COLOR={1}")
  @CsvSource({"xterm, '', true", "xterm, 1, false", "dumb, '', false", "'', '', false"})
  void colourFollowsTheEnvironment(String term, String noColor, boolean colour) {
    Computer computer =
        new Computer(Map.of("TERM", term, "NO_COLOR", noColor), Path.of("/"), Path.of("/"));

    assertThat(Terminal.wantsColour(computer)).isEqualTo(colour);
  }
}
