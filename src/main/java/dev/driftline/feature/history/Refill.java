package dev.driftline.feature.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.base.Secret;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.drift.secrets.Cut;
import dev.driftline.drift.secrets.Cut.Gap;
import dev.driftline.drift.secrets.Redaction;
import dev.driftline.drift.secrets.SecretNames;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Puts secrets back into an earlier model, from the stack as it loads now. */
final class Refill {
  private final Project present;
  private final Redaction current;
  private final Set<String> missing = new LinkedHashSet<>();
  private final List<VariableUse> uses = new ArrayList<>();

  Refill(Project present, SecretNames names) {
    this.present = present;
    this.current = new Redaction(present, names);
  }

  /** Returns what tells the masking where the secrets are: the model's, and those that run now. */
  List<VariableUse> into(ObjectNode model, List<Cut> cuts) {
    for (Cut cut : cuts) {
      JsonNode value = resolve(cut);
      JsonNode parent = Json.at(model, cut.path().subList(0, cut.path().size() - 1));
      if (parent instanceof ArrayNode list) {
        list.set(Integer.parseInt(cut.path().getLast()), value);
      } else {
        ((ObjectNode) parent).set(cut.path().getLast(), value);
      }
    }
    if (!missing.isEmpty()) {
      throw new DriftlineException(
          "The history holds no secret, and these cannot be resolved now: "
              + String.join("; ", missing)
              + ".");
    }
    noteSuspects(model);
    for (Cut cut : current.cuts()) {
      cut.gaps().forEach(gap -> current.reveal(gap).ifPresent(secret -> note(List.of(), secret)));
    }
    present.secretUses().stream()
        .filter(use -> use.path().isEmpty() || use.path().getLast().equals("file"))
        .forEach(uses::add);
    return uses;
  }

  private JsonNode resolve(Cut cut) {
    JsonNode now = Json.at(present.model(), cut.path());
    if (cut.text().isEmpty()) {
      return now.isMissingNode() ? lack(field(cut)) : now.deepCopy();
    }
    List<String> values = new ArrayList<>();
    for (Gap gap : cut.gaps()) {
      String name = gap.name();
      Optional<String> value = name == null ? current.reveal(gap) : current.valueOf(name);
      // A value that is now secret as a whole does not go into a gap in its own text.
      boolean outgrown = name == null && hasText(cut) && value.equals(Optional.of(now.asText()));
      if (value.isEmpty() || outgrown) {
        return name != null ? lack(name + ", which the stack no longer has") : unchanged(cut, now);
      }
      values.add(value.get());
      note(cut.path(), value.get());
    }
    return TextNode.valueOf(cut.filled(values));
  }

  /**
   * A password such as "postgres" is also cut out of words that only happen to hold it. Once it is
   * rotated, such a field is no secret, and its present value does if the rest of it is the same.
   */
  private JsonNode unchanged(Cut cut, JsonNode now) {
    List<String> path = cut.path();
    JsonNode list = Json.at(present.model(), path.subList(0, path.size() - 1));
    if (!list.isArray()) {
      return now.isTextual()
              && cut.fits(now.asText())
              && (hasText(cut) || path.stream().noneMatch(key -> key.matches("\\d+")))
          ? now
          : lack(field(cut));
    }
    // An item of a list may have moved. One with no text of its own goes by the word before it.
    List<String> place = cut.gaps().getFirst().place();
    String word = place.get(place.size() - 2);
    List<JsonNode> fitting =
        IntStream.range(0, list.size())
            .filter(at ->
                hasText(cut)
                    ? cut.fits(list.path(at).asText())
                    : !word.isEmpty()
                        && Redaction.lastWord(list.path(at - 1).asText()).equals(word))
            .mapToObj(list::path)
            .toList();
    return fitting.contains(now)
        ? now
        : (fitting.size() == 1 ? fitting.getFirst() : lack(field(cut)));
  }

  private static boolean hasText(Cut cut) {
    return !String.join("", cut.text()).isEmpty();
  }

  /** An entry may hold a value that was not known for a secret then, and its origin is not kept. */
  private void noteSuspects(JsonNode model) {
    model
        .path("services")
        .forEachEntry((service, definition) ->
            definition
                .path("environment")
                .forEachEntry((name, value) -> {
                  JsonNode now = present.service(service).path("environment").path(name);
                  if (current.isSuspect(name, Json.text(value))
                      && !current.isSuspect(name, Json.text(now))) {
                    note(List.of("services", service, "environment", name), value.asText());
                  }
                }));
  }

  private void note(List<String> path, String secret) {
    uses.add(
        VariableUse.secret(path, "secret", new Secret(secret), new Origin(present.directory(), 0)));
  }

  private JsonNode lack(String what) {
    missing.add(what);
    return TextNode.valueOf("");
  }

  private static String field(Cut cut) {
    return String.join(".", cut.path()) + ", which the files no longer supply";
  }
}
