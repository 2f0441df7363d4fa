package dev.driftline.base.yaml;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import java.nio.file.Path;
import java.util.List;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Reads a YAML file into trees. Its errors never quote the file, which may hold secrets. */
public final class YamlReader {
  private static final int MAX_MEBIBYTES = 4;

  private YamlReader() {}

  /** One node for each document; none for an empty file. Throws an {@link InputException}. */
  public static List<YamlNode> read(byte[] bytes, Path file) {
    if (bytes.length > MAX_MEBIBYTES << 20) {
      throw new InputException(
          new Origin(file, 0),
          "the file is larger than the limit of " + MAX_MEBIBYTES + " MiB for YAML.");
    }
    String text = TextDecoder.decode(bytes, file);
    try {
      return new TreeBuilder(new YamlEvents(text), file).documents();
    } catch (MarkedYamlEngineException e) {
      throw SyntaxErrors.explain(e, text, file);
    } catch (ReaderException e) {
      throw new InputException(
          new Origin(file, TextDecoder.lineAt(text, text.indexOf(e.getCodePoint()))),
          "YAML does not allow the control character U+%04X.".formatted(e.getCodePoint()));
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw new InputException(new Origin(file, 0), "this is not valid YAML.");
    }
  }
}
