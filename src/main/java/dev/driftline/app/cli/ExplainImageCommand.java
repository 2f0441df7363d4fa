package dev.driftline.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.Escapes;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code driftline explain image}. */
@Command(
    name = "image",
    description = {
      "Show the canonical form of image references.",
      "Each gets a line of three tab-separated fields: the canonical form or INVALID, the"
          + " reference as given, and the reason."
    },
    footer = {
      "%nExample:",
      "  driftline explain image -- postgres docker.io/library/postgres:latest",
      "%nExits 0 if all are valid, and 2 if any is not."
    })
final class ExplainImageCommand extends Subcommand {

  @Mixin private final FormatOption format = new FormatOption();

  @Parameters(paramLabel = "REF", arity = "1..*", description = "An image reference.")
  private List<String> references = new ArrayList<>();

  private record Explained(
      String written, @Nullable String canonical, List<String> steps, @Nullable String error) {
    static Explained of(String written) {
      try {
        String canonical = ImageReference.parse(written).canonical();
        return new Explained(written, canonical, ImageReference.normalisationSteps(written), null);
      } catch (DriftlineException e) {
        return new Explained(written, null, List.of(), e.getMessage());
      }
    }

    String line() {
      String how = steps.isEmpty() ? "already canonical" : String.join("; ", steps);
      return String.join(
          "\t",
          Objects.requireNonNullElse(canonical, "INVALID"),
          Escapes.line(written),
          Objects.requireNonNullElse(error, how));
    }

    ObjectNode json() {
      ObjectNode json =
          Json.object().put("reference", written).put("canonical", canonical).put("error", error);
      return json.set("steps", Json.array(steps));
    }
  }

  @Override
  public Integer call() {
    List<Explained> images = references.stream().map(Explained::of).toList();
    if (format.json()) {
      ObjectNode document = FormatOption.document();
      document.set("images", Json.array(images, Explained::json));
      terminal().json(document);
    } else {
      images.forEach(image -> terminal().document(image.line()));
    }
    return images.stream().allMatch(image -> image.error == null) ? ExitCode.OK : ExitCode.UNKNOWN;
  }
}
