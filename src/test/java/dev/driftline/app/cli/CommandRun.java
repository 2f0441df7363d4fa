package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.app.cli.options.WindowOpener;
import dev.driftline.app.cli.output.Terminal;
import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;

/** One command line, run in this process. */
record CommandRun(int exitCode, String out, String err) {
  /** As from a script: nobody can answer a question. */
  static CommandRun of(Computer computer, String... arguments) {
    return typing(null, computer, arguments);
  }

  /** As on a terminal, with these keys typed. */
  static CommandRun typing(String keys, Computer computer, String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(out, err, keys == null ? null : new StringReader(keys), false, true);
    WindowOpener window = (_, file, demo, _) -> out.append("window " + file + " " + demo);
    int exitCode = new Cli(computer, terminal, window).run(arguments);
    return new CommandRun(exitCode, out.toString(), err.toString());
  }

  CommandRun exiting(int expected) {
    assertThat(exitCode).as("exit code after:%n%s%s", out, err).isEqualTo(expected);
    return this;
  }

  JsonNode json() {
    try {
      return Json.parse(out);
    } catch (IOException e) {
      throw new AssertionError("Not JSON: " + out + err, e);
    }
  }
}
