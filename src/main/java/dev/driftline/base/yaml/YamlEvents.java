package dev.driftline.base.yaml;

import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** The one way into the parser, so that editing accepts exactly what loading does. */
final class YamlEvents {
  private final Parser parser;
  private final boolean disguised;

  /** The lines of {@code text} end in LF. Stand-ins move nothing, so marks hold for it. */
  YamlEvents(String text) {
    String hidden = StandIns.hide(text);
    // With a buffer shorter than the text, a long scalar takes quadratic time.
    LoadSettings settings =
        LoadSettings.builder()
            .setBufferSize(text.length() + 2)
            .setCodePointLimit(Integer.MAX_VALUE)
            .build();
    parser = new ParserImpl(settings, new StreamReader(settings, hidden));
    disguised = !hidden.equals(text);
  }

  Parser parser() {
    return parser;
  }

  String text(ScalarEvent scalar) {
    return disguised ? StandIns.restore(scalar) : scalar.getValue();
  }
}
