package dev.driftline.drift.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A stack's files and generators as one document. It is masked only once someone looks at it. */
public final class RenderedFile {
  private final JsonNode model;
  private final UnaryOperator<JsonNode> mask;
  private final Map<String, List<String>> contributors;

  public RenderedFile(
      JsonNode model, UnaryOperator<JsonNode> mask, Map<String, List<String>> contributors) {
    this.model = model;
    this.mask = mask;
    this.contributors = contributors;
  }

  public JsonNode masked() {
    return mask.apply(model);
  }

  /** By service, the files and generators that have a say in it. */
  public Map<String, List<String>> contributors() {
    return contributors;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RenderedFile file
        && model.equals(file.model)
        && contributors.equals(file.contributors);
  }

  @Override
  public int hashCode() {
    return model.size();
  }

  @Override
  public String toString() {
    return "RenderedFile"; // the model holds secrets
  }
}
