package dev.driftline.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.check.VariableReach;
import dev.driftline.compose.Project;
import dev.driftline.compose.SecretProvider;
import dev.driftline.compose.VariableUse;
import dev.driftline.live.Container;
import dev.driftline.live.DriftlineLabels;
import dev.driftline.live.FileKey;
import dev.driftline.live.LiveFile;
import dev.driftline.model.Json;
import dev.driftline.model.Shown;
import dev.driftline.report.FieldComparison;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The secrets of one stack: the values that are known, and the fields that hold one. */
public final class Secrets {
  /** Shorter values turn up by chance, so inside other text they are left alone. */
  private static final int SHORTEST_IN_TEXT = 6;

  private static final List<String> NAMED_VALUES =
      List.of("environment.", "labels.", "annotations.", "options.", "driver_opts.", "sysctls.");

  private static final Pattern PRINTED_VARIABLE = Pattern.compile("(?<!\\S)([\\w.-]++)=(\\S++)");

  private static final Pattern WORD = Pattern.compile("[^\\s\"',;]+");

  private final SecretNames names;
  private final Set<String> known = new HashSet<>();
  private final List<VariableUse> secretUses = new ArrayList<>();
  private final SecretDocuments documents;

  /** Variables that hold a secret, which {@code env} would print at any length. */
  private final Set<String> variables = new HashSet<>();

  private final Set<FileKey> secretFiles = new HashSet<>();

  /** Fields that a container's own label calls secret, each after its service. */
  private final Set<List<String>> labelled = new HashSet<>();

  public Secrets(SecretNames names) {
    this.names = names;
    this.documents = new SecretDocuments(names);
  }

  public void learn(String secret) {
    // Output often arrives line by line, and files often end in a line break.
    Stream.concat(Stream.of(secret.strip()), secret.lines().map(String::strip))
        .filter(value -> value.length() >= SHORTEST_IN_TEXT && !value.contains(Shown.MASK))
        .forEach(known::add);
  }

  /** Learns a value that is secret by its name, or the secrets inside any other. */
  public void learn(String name, String value) {
    if (!names.isSecret(name)) {
      for (Span span : names.embedded(value)) {
        String part = value.substring(span.start(), span.end());
        if (!isPlace(part)) {
          learn(part);
        }
      }
    } else if (isSecret(name, value)) {
      learn(value);
    }
  }

  /** Whether a value is secret by its name. */
  boolean isSecret(String name, String value) {
    return names.isSecret(name)
        && !(isPlace(value)
            && name.toUpperCase(Locale.ROOT).matches(".*(FILE|PATH|DIR)|(OLD)?PWD"));
  }

  /** The uses of variables and references that were learnt to be secret. */
  List<VariableUse> uses() {
    return secretUses;
  }

  public void learn(Container container) {
    for (JsonNode entry : container.config().path("Env")) {
      String[] parts = entry.asText().split("=", 2);
      String value = parts.length > 1 ? parts[1] : "";
      learn(parts[0], value);
      if (isLabelledSecret(container, parts[0])) {
        variables.add(parts[0]);
        labelled.add(List.of(container.service(), "environment." + parts[0]));
        learn(value);
      }
    }
    container.labels().forEach(this::learn);
    learn("", String.join(" ", Json.strings(container.json().path("Args"))));
  }

  static boolean isLabelledSecret(Container container, String variable) {
    String masked = container.label(DriftlineLabels.MASKED_ENV);
    return masked.contains(variable) && List.of(masked.split(",", -1)).contains(variable);
  }

  /** Learns a file that is secret as a whole, as a container has it. */
  public void learn(FileKey key, LiveFile file) {
    secretFiles.add(key);
    if (file instanceof LiveFile.Present present) {
      learnFile(present.bytes());
    }
  }

  public void learnFile(String oneCharPerByte) {
    learnDecrypted(
        new String(oneCharPerByte.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8));
  }

  /**
   * Learns a secret document, and the value of each setting in it, which a program may print alone.
   */
  public void learnDecrypted(String document) {
    learn(document);
    SecretDocuments.values(document).forEach(this::learn);
  }

  boolean isSecretFile(FileKey key) {
    return secretFiles.contains(key);
  }

  public void learn(Project project) {
    secretUses.addAll(project.secretUses());
    for (VariableUse use : project.secretUses()) {
      learn(use.value());
      if (use.path().size() > 3 && use.path().reversed().get(1).equals("environment")) {
        variables.add(use.path().getLast());
      }
    }
    project.variables().forEach(this::learn);
    Set<String> providing = new HashSet<>();
    for (SecretProvider provider : project.providers().values()) {
      if (provider instanceof SecretProvider.FromVariable variable && variable.value() != null) {
        providing.add(variable.name());
        learn(variable.value());
      }
    }
    for (VariableUse use : project.provenance().variableUses()) {
      if ((names.isSecret(use.variable()) || providing.contains(use.variable()))
          && !use.variable().equals("PWD")
          && !use.value().isEmpty()) {
        secretUses.add(use);
      }
      learn(use.variable(), use.value());
    }
    inNetworkNames().forEach(value -> learn(value.toLowerCase(Locale.ROOT))); // as DNS spells it
    for (JsonNode secret : project.model().path("secrets")) {
      learn(project.variables().getOrDefault(Json.text(secret.path("environment")), ""));
      learn(Json.text(secret.path("content")));
    }
    learnNamed("", project.model().path("services"));
  }

  /**
   * Learns the secret that a rotated field still holds on the host: the words of its live value
   * that the desired one lacks. A container may print them, as in a health check's output.
   */
  void learnRotated(String service, FieldComparison field) {
    Shown desired = field.desired();
    Shown actual = field(service, field.field(), desired, field.actual()).actual();
    if (desired != null && actual != null && actual.text().equals(Shown.MASK)) {
      WORD.matcher(actual.reveal())
          .results()
          .map(MatchResult::group)
          .filter(word -> !desired.reveal().contains(word))
          .forEach(this::learn);
    }
  }

  /** Masks the secrets inside a message or a line of output. */
  public String text(String text) {
    return Span.mask(text, spansIn(text));
  }

  List<Span> spansIn(String text) {
    List<Span> spans = names.embedded(text);
    spans.addAll(knownIn(text));
    if (!variables.isEmpty()) {
      PRINTED_VARIABLE
          .matcher(text)
          .results()
          .filter(match -> variables.contains(match.group(1)))
          .forEach(match -> spans.add(new Span(match.start(2), match.end(2))));
    }
    return spans;
  }

  /** Whether a file's whole content was resolved or decrypted, however short it is. */
  boolean isWhole(String content) {
    return secretUses.stream().anyMatch(use -> use.value().equals(content));
  }

  /** Whether a swarm's config may be an earlier version of one whose file holds a secret. */
  boolean isSecretConfig(String name) {
    return secretUses.stream()
        .map(VariableUse::path)
        .anyMatch(path ->
            path.size() > 1 && path.getFirst().equals("configs") && name.contains(path.get(1)));
  }

  /** Whether a name on a network, which has lost its case, was interpolated from a secret. */
  public boolean isInNetworkName(String name) {
    List<String> interpolated = inNetworkNames();
    String lower = name.toLowerCase(Locale.ROOT);
    // What is known includes the value from before a rotation.
    return !interpolated.isEmpty()
        && (interpolated.stream().anyMatch(name::equalsIgnoreCase)
            || known.stream().anyMatch(secret -> lower.contains(secret.toLowerCase(Locale.ROOT))));
  }

  private List<String> inNetworkNames() {
    return secretUses.stream()
        .filter(use -> use.path().contains("hostname") || use.path().contains("aliases"))
        .map(VariableUse::value)
        .toList();
  }

  String knownOnly(String text) {
    return Span.mask(text, knownIn(text));
  }

  /** Masks the secrets inside a configuration file, and keeps its lines. */
  String document(String text) {
    return Arrays.stream(text.split("\n", -1))
        .map(line -> {
          List<Span> spans = names.embedded(line);
          spans.addAll(documents.in(line));
          spans.addAll(knownIn(line));
          return Span.mask(line, spans);
        })
        .collect(Collectors.joining("\n"));
  }

  /** Whether anything in a mounted file is secret. */
  boolean isInFile(String path, String text) {
    return documents.isSecret(path, text) || !document(text).equals(text);
  }

  private Sides file(String path, @Nullable Shown desired, @Nullable Shown actual) {
    // A known secret in no recognised place: the one that it replaced would be as hard to find.
    boolean whole =
        Stream.of(desired, actual)
                .filter(Objects::nonNull)
                .anyMatch(side -> documents.isSecret(path, side.reveal()))
            || (desired != null
                && desired
                    .reveal()
                    .lines()
                    .anyMatch(line -> holdsKnown(Span.mask(line, documents.in(line)))));
    return new Sides(maskedFile(desired, whole), maskedFile(actual, whole));
  }

  private @Nullable Shown maskedFile(@Nullable Shown side, boolean whole) {
    return side == null || side.isMasked() || side.reveal().isEmpty()
        ? side
        : side.maskedAs(whole ? Shown.MASK : document(side.reveal()));
  }

  /** Masks both sides of a field: a live value is secret when its desired side is. */
  public Sides field(
      @Nullable String service, String field, @Nullable Shown desired, @Nullable Shown actual) {

    boolean interpolated =
        !secretUses.isEmpty()
            && secretUses.stream()
                .anyMatch(use ->
                    VariableReach.reaches(use, service, field)
                        && desired != null
                        && desired.reveal().contains(use.value()));
    if (FieldComparison.isFileContent(field) && !interpolated) {
      return file(
          field.substring(
              field.indexOf('.') + 1, field.length() - FieldComparison.CONTENT.length()),
          desired,
          actual);
    }
    if (field.equals("image") && !interpolated) {
      return new Sides(desired, actual); // masking "postgres" here would give the password away
    }
    boolean whole =
        interpolated
            || namesASecret(field)
            || (service != null && labelled.contains(List.of(service, field)))
            || (desired != null && (desired.isMasked() || holdsKnown(desired.reveal())));
    Shown wanted = masked(desired, whole);
    Shown found = masked(actual, whole);
    if (wanted != null && wanted.isMasked() && found != null && !found.isMasked()) {
      found = masked(actual, true);
    }
    return new Sides(wanted, found);
  }

  /** A field's two values, masked. */
  public record Sides(@Nullable Shown desired, @Nullable Shown actual) {}

  /** For a live value that has a name of its own, such as a label's. */
  String named(String name, String value) {
    return names.isSecret(name) && !value.isEmpty() ? Shown.MASK : text(value);
  }

  private @Nullable Shown masked(@Nullable Shown value, boolean whole) {
    if (value == null || value.isMasked() || value.reveal().isEmpty()) {
      return value;
    }
    return value.maskedAs(whole ? Shown.MASK : text(value.reveal()));
  }

  /** A secret in no recognised place: the other side's would be just as hard to find. */
  private boolean holdsKnown(String value) {
    return !known.isEmpty() && !knownIn(Span.mask(value, names.embedded(value))).isEmpty();
  }

  private boolean namesASecret(String field) {
    for (String prefix : NAMED_VALUES) {
      int at = field.indexOf(prefix);
      while (at > 0 && field.charAt(at - 1) != '.') {
        at = field.indexOf(prefix, at + 1);
      }
      if (at >= 0 && names.isSecret(field.substring(at + prefix.length()))) {
        return true;
      }
    }
    return false;
  }

  private List<Span> knownIn(String text) {
    List<Span> spans = new ArrayList<>();
    for (String secret : known) {
      for (int at = text.indexOf(secret);
          at >= 0;
          at = text.indexOf(secret, at + secret.length())) {
        spans.add(new Span(at, at + secret.length()));
      }
    }
    return spans;
  }

  private void learnNamed(String section, JsonNode node) {
    if (node.isArray() && node.valueStream().allMatch(JsonNode::isTextual)) {
      learn("", String.join(" ", Json.strings(node)));
      return;
    }
    if (node.isArray()) {
      node.forEach(item -> learnNamed(section, item));
    }
    boolean named = section.equals("args") || NAMED_VALUES.contains(section + ".");
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      if (entry.getValue().isContainerNode()) {
        learnNamed(entry.getKey(), entry.getValue());
      } else if (named) {
        learn(entry.getKey(), Json.text(entry.getValue()));
      }
    }
  }

  /** A path, as in {@code PASSWORD_FILE=/run/secrets/db}, says only where the secret is. */
  private static boolean isPlace(String value) {
    return value.startsWith("/") && value.matches("[\\w/.-]+");
  }
}
