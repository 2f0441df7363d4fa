package dev.driftline.app.cli.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import picocli.CommandLine.Option;

/** The choice between output for people and for scripts. */
public final class FormatOption {
  private enum Format {
    TEXT,
    JSON
  }

  @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
  private Format format = Format.TEXT;

  public boolean json() {
    return format == Format.JSON;
  }

  /** The start of every JSON result. */
  public static ObjectNode document() {
    return Json.object().put("schema", 1);
  }
}
