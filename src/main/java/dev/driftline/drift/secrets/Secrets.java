package dev.driftline.drift.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.base.Json;
import dev.driftline.base.Secret;
import dev.driftline.base.Shown;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.SecretProvider;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.drift.check.VariableReach;
import dev.driftline.drift.report.FieldComparison;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The secrets of one stack: the values that are known, and the fields that hold one. */
public final class Secrets {
  static final List<String> NAMED_VALUES =
      List.of("environment.", "labels.", "annotations.", "options.", "driver_opts.", "sysctls.");

  /** What these hold is always shown, so a variable that goes into one is a setting. */
  static final Set<String> SHOWN = Set.of("image", "container_name", "name", "ports", "volumes");

  private final SecretNames names;
  private final KnownValues known = new KnownValues();
  private final List<VariableUse> secretUses = new ArrayList<>();
  private final SecretShapes shapes;
  private final SecretDocuments documents;

  private final Set<String> overlayFiles = new HashSet<>();

  /** A project's values come up many times, and few are distinct. */
  private final Map<List<String>, Boolean> settings = new HashMap<>();

  private final Set<FileKey> secretFiles = new HashSet<>();

  /** Fields that a container's own label calls secret, each after its service. */
  private final Set<List<String>> labelled = new HashSet<>();

  /** Whether an env file or an overlay supplies any of the stack's values. */
  private boolean hasPrivateValues;

  public Secrets(SecretNames names) {
    this.names = names;
    this.shapes = new SecretShapes(names);
    this.documents = new SecretDocuments(names);
  }

  /**
   * For {@link DriftlineLabels#MASKED_ENV}: once the file drops such a variable, nothing else would
   * say that its live value is secret.
   */
  public String maskedVariables(String service) {
    return secretUses.stream()
        .map(VariableUse::path)
        .filter(path ->
            path.size() == 4
                && path.subList(0, 3).equals(List.of("services", service, "environment")))
        .map(List::getLast)
        .distinct()
        .sorted()
        .collect(Collectors.joining(","));
  }

  /** All that a project's own files say is secret. */
  public static Secrets of(Project project, SecretNames names) {
    Secrets secrets = new Secrets(names);
    secrets.learn(project);
    return secrets;
  }

  public void learn(Secret secret) {
    known.add(secret.reveal());
  }

  public void learn(String secret) {
    known.add(secret);
  }

  /** Learns a value that is secret by its name, or the secrets inside any other. */
  public void learn(String name, String value) {
    if (!isBookkeeping(name)) {
      learn(value, shapes.inValue(name, value));
    }
  }

  /** As above, for a value from an env file. */
  public void learnPrivate(String name, String value) {
    learn(name, value);
    if (!isSetting(name, value)) {
      learn(value);
    }
  }

  public void learnOverlayFile(Secret text) {
    overlayFiles.add(text.reveal());
  }

  private void learn(String text, List<Span> spans) {
    for (Span span : spans) {
      learn(span.of(text));
    }
  }

  private void learnCommand(List<String> words) {
    List<List<Span>> spans = shapes.inWords(words);
    for (int at = 0; at < words.size(); at++) {
      learn(words.get(at), spans.get(at));
    }
  }

  /** Labels that hold hashes and IDs, which must stay as they are. */
  static boolean isBookkeeping(String label) {
    return label.startsWith(ComposeLabels.PREFIX)
        || label.startsWith(DriftlineLabels.PREFIX)
        || label.startsWith("com.docker.swarm.")
        || label.startsWith("com.docker.stack.");
  }

  /** Whether a value that might be secret by its origin is plainly not. */
  private boolean isSetting(String name, String value) {
    return settings.computeIfAbsent(
        List.of(name, value),
        _ ->
            shapes.inValue(name, value).isEmpty()
                && ((names.describes(name) && !value.contains("://"))
                    || PlainValues.isPlain(value)));
  }

  /**
   * Whether a value that no file accounts for may be a password, which a variable supplied before
   * it was renamed or dropped.
   */
  public boolean isSuspect(String name, String value) {
    if (names.describes(name) || isBookkeeping(name) || value.contains(Shown.MASK)) {
      return false;
    }
    return known.isBrief(value)
        ? !PlainValues.isNoCredential(value)
        : spansIn(name, value).isEmpty() && PlainValues.isOpaque(value);
  }

  /**
   * For a variable that the files no longer have at all. An env file may have supplied it, so even
   * a word may be a password.
   */
  boolean isSuspectWord(String name, String value) {
    return hasPrivateValues && !names.describes(name) && PlainValues.isMereWord(value);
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
        known.addVariable(parts[0]);
        labelled.add(List.of(container.service(), "environment." + parts[0]));
        learn(value);
      }
    }
    container.labels().forEach(this::learn);
    learnCommand(
        Stream.concat(
                Stream.of(container.json().path("Path").asText()),
                Json.strings(container.json().path("Args")).stream())
            .toList());
    learnCommand(Json.strings(container.config().at("/Healthcheck/Test")));
  }

  public static boolean isLabelledSecret(Container container, String variable) {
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
    byte[] bytes = oneCharPerByte.getBytes(StandardCharsets.ISO_8859_1);
    learnDecrypted(new Secret(new String(bytes, StandardCharsets.UTF_8)));
  }

  /**
   * Learns a secret document, and the value of each setting in it, which a program may print alone.
   */
  public void learnDecrypted(Secret document) {
    learn(document);
    SecretDocuments.values(document.reveal()).forEach(this::learn);
  }

  boolean isSecretFile(FileKey key) {
    return secretFiles.contains(key);
  }

  public void learn(Project project) {
    List<VariableUse> byOrigin = new ArrayList<>(project.secretUses());
    List<VariableUse> supplied = project.provenance().privateValues();
    hasPrivateValues |= !supplied.isEmpty();
    Set<String> shown =
        supplied.stream()
            .filter(use -> isShown(use.path()))
            .map(use -> use.value().reveal())
            .collect(Collectors.toSet());
    supplied.stream()
        .filter(use ->
            !shown.contains(use.value().reveal())
                && !isSetting(use.variable(), use.value().reveal()))
        .forEach(byOrigin::add);
    secretUses.addAll(byOrigin);
    for (VariableUse use : byOrigin) {
      learn(use.value());
      if (use.path().size() > 3 && use.path().reversed().get(1).equals("environment")) {
        known.addVariable(use.path().getLast());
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
      if ((names.isSecret(use.variable(), use.value().reveal())
              || providing.contains(use.variable()))
          && !use.variable().equals("PWD")
          && !use.value().isEmpty()) {
        secretUses.add(use);
      }
      learn(use.variable(), use.value().reveal());
    }
    inNetworkNames().forEach(value -> learn(value.toLowerCase(Locale.ROOT))); // as DNS spells it
    for (JsonNode secret : project.model().path("secrets")) {
      learn(project.variables().getOrDefault(Json.text(secret.path("environment")), ""));
      learn(Json.text(secret.path("content")));
    }
    learnNamed("", project.services());
  }

  private static boolean isShown(List<String> path) {
    return path.size() > 2 && SHOWN.contains(path.get(2));
  }

  void learnRotated(String service, FieldComparison field) {
    new FieldMasking(this).rotated(service, field).forEach(this::learn);
  }

  /** Masks the secrets inside a message or a line of output. */
  public String text(String text) {
    return Span.mask(text, spansIn(text));
  }

  /** As {@link #text}, for a message that holds names on a network. */
  String withNetworkNames(String text) {
    Set<String> hidden =
        inNetworkNames().stream()
            .map(name -> name.toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    List<Span> spans = spansIn(text);
    for (String name : hidden) {
      KnownValues.findWord(text, name, spans);
    }
    return Span.mask(text, spans);
  }

  /** Masks the value of a variable, a label or an option. */
  public String named(String name, String value) {
    return Span.mask(value, spansIn(name, value));
  }

  /** Masks each word of a command. */
  public List<String> words(List<String> words) {
    List<List<Span>> spans = spansIn(words);
    return IntStream.range(0, words.size())
        .mapToObj(at -> Span.mask(words.get(at), spans.get(at)))
        .toList();
  }

  List<Span> spansIn(String text) {
    return withLearnt("", text, shapes.in(text));
  }

  /**
   * A password such as "postgres" turns up in paths and accounts by chance, and a mask there would
   * give it away.
   */
  private List<Span> withoutChance(String name, String value, List<Span> learnt) {
    if (!learnt.isEmpty()
        && ((names.describes(name) && !value.contains("://"))
            || (PlainValues.isPath(value) && !value.contains(" "))
            || PlainValues.isSite(value))) {
      learnt.removeIf(span ->
          span.of(value).chars().allMatch(Character::isLowerCase)
              && PlainValues.isPlain(span.of(value)));
    }
    return learnt;
  }

  List<Span> spansIn(String name, String value) {
    return withLearnt(name, value, shapes.inValue(name, value));
  }

  List<List<Span>> spansIn(List<String> words) {
    List<List<Span>> spans = shapes.inWords(words);
    return IntStream.range(0, words.size())
        .mapToObj(at -> withLearnt("", words.get(at), spans.get(at)))
        .toList();
  }

  private List<Span> withLearnt(String name, String text, List<Span> spans) {
    spans.addAll(withoutChance(name, text, known.in(text)));
    known.findBrief(text, spans);
    return spans;
  }

  /** Whether a file's whole content was resolved or decrypted, however short it is. */
  boolean isWhole(String content) {
    return secretUses.stream().anyMatch(use -> use.value().reveal().equals(content));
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
    // What is known includes the value from before a rotation.
    return !interpolated.isEmpty()
        && (interpolated.stream().anyMatch(name::equalsIgnoreCase) || known.isInAnyCase(name));
  }

  private List<String> inNetworkNames() {
    return secretUses.stream()
        .filter(use -> use.path().contains("hostname") || use.path().contains("aliases"))
        .map(use -> use.value().reveal())
        .toList();
  }

  String knownOnly(String text) {
    return Span.mask(text, known.in(text));
  }

  /** Masks the secrets inside a configuration file, and keeps its lines. */
  public String document(String text) {
    return document(text, false);
  }

  /**
   * A file for an editor, with what {@code standIn} gives in place of each secret. In a {@code
   * whole} one, every line is secret.
   */
  public String editable(String path, String text, boolean whole, UnaryOperator<String> standIn) {
    boolean assignments = path.matches("(?s).*\\.env(\\.[^/]*)?");
    boolean unknownForm = !assignments && !path.matches("(?s).*\\.ya?ml");
    List<Span> spans =
        whole || (unknownForm && documents.isSecret(path, text))
            ? new Span(0, text.length()).byLine(text).toList()
            : spansInDocument(text, assignments || isPrivate(path, text));
    return Span.replace(text, spans, standIn);
  }

  String document(String text, boolean unlessPlain) {
    return Span.mask(text, spansInDocument(text, unlessPlain));
  }

  private List<Span> spansInDocument(String text, boolean unlessPlain) {
    List<Span> spans = shapes.in(text);
    spans.addAll(documents.settings(text));
    spans.addAll(known.in(text));
    if (unlessPlain) {
      spans.addAll(documents.unlessPlain(text));
    }
    return Span.merged(spans).stream().flatMap(span -> span.byLine(text)).toList();
  }

  /** Whether the file's origin makes all but its plain values secret. */
  boolean isPrivate(String path, String text) {
    return overlayFiles.contains(text) || path.endsWith(".env");
  }

  /** Whether a variable goes into a credential, by a name or by its place in the value. */
  public boolean isForCredential(VariableUse use, JsonNode model) {
    return names.isCredential(use.variable())
        || names.isCredential(use.path().getLast())
        || (use.value().isEmpty() && new EmptySecrets(new Secrets(names)).areAt(use.path(), model));
  }

  /** Whether anything in a mounted file is secret. */
  public boolean isInFile(String path, String text) {
    return documents.isSecret(path, text) || !document(text, isPrivate(path, text)).equals(text);
  }

  /** Whether a live file may be stored as it is. {@code source} is the text that replaces it. */
  public boolean isOpenFile(String path, String source, String live) {
    Shown shown =
        field(
                null,
                "volumes./" + path.replaceFirst("^/", "") + FieldComparison.CONTENT,
                Shown.of(source),
                Shown.of(live))
            .actual();
    return shown != null && !shown.isMasked() && !isWhole(source) && text(live).equals(live);
  }

  /** Masks both sides of a field. {@code service} is null for that of a network or a volume. */
  public Sides field(
      @Nullable String service, String field, @Nullable Shown desired, @Nullable Shown actual) {
    return new FieldMasking(this).of(service, field, desired, actual);
  }

  /** A field's two values, masked. */
  public record Sides(@Nullable Shown desired, @Nullable Shown actual) {}

  SecretDocuments documents() {
    return documents;
  }

  boolean isInterpolated(@Nullable String service, String field, String desired) {
    for (VariableUse use : secretUses) {
      if (desired.contains(use.value().reveal()) && VariableReach.reaches(use, service, field)) {
        return true;
      }
    }
    return false;
  }

  boolean isLabelled(@Nullable String service, String field) {
    return service != null && !labelled.isEmpty() && labelled.contains(List.of(service, field));
  }

  /** A secret in no recognised place: the other side's would be just as hard to find. */
  boolean holdsKnown(String name, String value) {
    return !withoutChance(name, value, known.in(value)).isEmpty()
        && !known.in(Span.mask(value, shapes.in(value))).isEmpty();
  }

  private void learnNamed(String section, JsonNode node) {
    if (node.isArray() && node.valueStream().allMatch(JsonNode::isTextual)) {
      if (Set.of("command", "entrypoint", "test").contains(section)) {
        learnCommand(Json.strings(node));
      } else {
        Json.strings(node).forEach(item -> learn(item, shapes.in(item)));
      }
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
}
