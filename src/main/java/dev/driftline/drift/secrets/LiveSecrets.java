package dev.driftline.drift.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.base.Secret;
import dev.driftline.base.Shown;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the secrets in a model that was read from a host, where no value has an origin. A value is
 * secret by what is known, or by what the files have in its field.
 */
public final class LiveSecrets {
  /** A word that only its place can make secret. */
  private static final String HARMLESS = "harmless";

  private static final Pattern WORD = Pattern.compile("[^\\s:/@?&=,;]+");

  private final Secrets known;
  private final Secrets byPlace;
  private final Project present;
  private final Redaction declared;
  private final Project base;
  private final List<VariableUse> uses = new ArrayList<>();

  private LiveSecrets(Project base, Project present, Secrets known, SecretNames names) {
    this.known = known;
    this.byPlace = new Secrets(names);
    this.present = present;
    this.declared = new Redaction(present, names);
    this.base = base;
  }

  /**
   * What makes a {@link Redaction} of the model cut them all.
   *
   * @param base the project that supplied the model's other values
   * @param known taught by the files and by what runs
   */
  public static List<VariableUse> in(
      JsonNode model, Project base, Project present, Secrets known, SecretNames names) {
    LiveSecrets search = new LiveSecrets(base, present, known, names);
    search.carry(model, present, search.declared);
    search.carry(model, base, new Redaction(base, names));
    search.visit(List.of(), model);
    return List.copyOf(search.uses);
  }

  /** A value that a project has too keeps the secrets that it has there. */
  private void carry(JsonNode model, Project project, Redaction redaction) {
    for (Cut cut : redaction.cuts()) {
      JsonNode value = Json.at(model, cut.path());
      if (cut.text().isEmpty() && !value.isMissingNode()) {
        whole(cut.path(), value);
      } else if (value.equals(Json.at(project.model(), cut.path()))) {
        cut.gaps().forEach(gap -> note(cut.path(), redaction.reveal(gap).orElseThrow()));
      }
    }
  }

  private void visit(List<String> path, JsonNode node) {
    if (node.equals(Json.at(present.model(), path)) || node.equals(Json.at(base.model(), path))) {
      return;
    }
    if (node.isArray() && path.getLast().matches("command|entrypoint|test")) {
      command(path, node);
    } else if (node.isTextual()) {
      text(path, node);
    } else {
      node.forEachEntry((key, value) -> visit(Redaction.below(path, key), value));
      for (int i = 0; node.isArray() && i < node.size(); i++) {
        visit(Redaction.below(path, String.valueOf(i)), node.get(i));
      }
    }
  }

  private void text(List<String> path, JsonNode node) {
    String value = node.asText();
    String name =
        path.size() > 3
                && Redaction.NAMED.contains(path.get(path.size() - 2).toLowerCase(Locale.ROOT))
            ? path.getLast()
            : "";
    String written = Json.text(Json.at(present.model(), path));
    UnaryOperator<String> mask =
        text ->
            path.getLast().equals("content") ? byPlace.document(text) : byPlace.named(name, text);
    // The secret that stood in an unrecognised place cannot be told from the text around it.
    boolean hidden =
        secretsAt(path)
            .anyMatch(secret ->
                secret.equals(written)
                    || (!value.contains(secret)
                        && mask.apply(written.replace(secret, HARMLESS)).contains(HARMLESS)));
    boolean dropped =
        written.isEmpty() && path.contains("environment") && known.isSuspectWord(name, value);
    if (hidden
        || dropped
        || (!name.isEmpty() && known.isSuspect(name, value) && !PlainValues.isOpaque(written))) {
      whole(path, node);
      return;
    }
    List<String> parts =
        Stream.concat(
                byPlace.spansIn(name, value).stream().map(span -> span.of(value)),
                secretsAt(path).filter(value::contains))
            .toList();
    parts.forEach(secret -> note(path, secret));
    // A container's label calls all of a variable secret, where the files show which part is.
    boolean explained =
        !parts.isEmpty()
            && secretsAt(path).findAny().isPresent()
            && WORD.matcher(parts.stream().reduce(value, (rest, part) -> rest.replace(part, " ")))
                .results()
                .map(MatchResult::group)
                .allMatch(word -> written.contains(word) || PlainValues.isPlain(word));
    (name.isEmpty() ? known.spansIn(value) : known.spansIn(name, value))
        .stream()
            .map(span -> span.of(value))
            .filter(secret -> !(explained && secret.equals(value)))
            .forEach(secret -> note(path, secret));
  }

  private void command(List<String> path, JsonNode node) {
    List<String> words = Json.strings(node);
    List<String> written = Json.strings(Json.at(present.model(), path));
    if (secretsAt(path)
        .anyMatch(secret ->
            !String.join(" ", words).contains(secret)
                && String.join(
                        " ",
                        byPlace.words(
                            written.stream().map(word -> word.replace(secret, HARMLESS)).toList()))
                    .contains(HARMLESS))) {
      whole(path, node);
      return;
    }
    List<List<Span>> spans = known.spansIn(words);
    for (int at = 0; at < words.size(); at++) {
      String word = words.get(at);
      List<String> item = Redaction.below(path, String.valueOf(at));
      Stream.of(
              spans.get(at).stream().map(span -> span.of(word)),
              secretsAt(path).filter(word::contains),
              new FieldMasking(known)
                  .suspectWords(String.join(" ", written), Span.mask(word, spans.get(at)))
                  .filter(word::contains))
          .flatMap(secrets -> secrets)
          .forEach(secret -> note(item, secret));
    }
  }

  /** Those that the files have at or under a path. */
  private Stream<String> secretsAt(List<String> path) {
    return declared.cuts().stream()
        .filter(cut -> Collections.indexOfSubList(cut.path(), path) == 0)
        .flatMap(cut -> cut.gaps().stream())
        .flatMap(gap -> declared.reveal(gap).stream());
  }

  /** A redaction cuts all of a node that does not show its secret as text. */
  private void whole(List<String> path, JsonNode node) {
    note(path, node.isTextual() ? node.asText() : Shown.MASK);
  }

  private void note(List<String> path, String secret) {
    if (!secret.isEmpty()) {
      uses.add(
          VariableUse.secret(
              path, "secret", new Secret(secret), new Origin(present.directory(), 0)));
    }
  }
}
