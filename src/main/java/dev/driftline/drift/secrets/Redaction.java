package dev.driftline.drift.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.base.Json;
import dev.driftline.base.Lists;
import dev.driftline.base.Shown;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.drift.secrets.Cut.Gap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A project's model with every secret cut out, and a reference left for each. */
public final class Redaction {
  static final Set<String> NAMED =
      Set.of("environment", "labels", "annotations", "options", "driver_opts", "sysctls", "args");
  private static final String SCHEME = "secret://";
  private static final JsonNode MASK = TextNode.valueOf(Shown.MASK);

  private final Project project;

  private final Secrets secrets;
  private final SecretShapes shapes;
  private final SecretDocuments documents;
  private final Set<VariableUse> secretUses;
  private final Map<List<String>, List<VariableUse>> usesAt;
  private final List<Cut> cuts = new ArrayList<>();
  private final Map<List<String>, String> values = new HashMap<>();
  private final ObjectNode model = Json.object();

  public Redaction(Project project, SecretNames names) {
    this.project = project;
    this.secrets = Secrets.of(project, names);
    this.shapes = new SecretShapes(names);
    this.documents = secrets.documents();
    this.secretUses = Set.copyOf(secrets.uses());
    // A secret file's use has its content, where the model has only its path.
    this.usesAt =
        Stream.concat(
                project.provenance().variableUses().stream(),
                secrets.uses().stream()
                    .filter(use ->
                        !use.path().isEmpty()
                            && !(use.path().size() == 3 && use.path().getLast().equals("file"))))
            .filter(use -> !use.value().isEmpty())
            .distinct()
            .collect(Collectors.groupingBy(VariableUse::path));
    // A top-level extension is only a template, and its secrets are not tracked.
    project
        .model()
        .propertyStream()
        .filter(section -> !section.getKey().startsWith("x-"))
        .forEach(section ->
            model.set(
                section.getKey(),
                redact(List.of(section.getKey()), section.getValue(), Word.NONE, List.of())));
  }

  public ObjectNode model() {
    return model;
  }

  public List<Cut> cuts() {
    return cuts;
  }

  /** Its cuts, with each gap leading to where {@code present} has that secret, or its successor. */
  public List<Cut> cutsTracedTo(Redaction present) {
    return cuts.stream()
        .map(cut ->
            new Cut(
                cut.path(),
                cut.text(),
                cut.gaps().stream()
                    .map(gap -> present.trace(cut.path(), gap, reveal(gap).orElseThrow()))
                    .toList()))
        .toList();
  }

  private Gap trace(List<String> path, Gap gap, String secret) {
    Optional<String> wanted = Optional.of(secret);
    // The same field is the best guide, even if it has another value now.
    boolean sameField = cuts.stream().anyMatch(cut -> cut.path().equals(path));
    if (!sameField && reveal(gap).isPresent()) {
      return gap;
    }
    return cuts.stream()
        .filter(cut -> !sameField || cut.path().equals(path))
        .flatMap(cut -> cut.gaps().stream())
        .filter(own -> reveal(own).equals(wanted))
        .findFirst()
        .or(() ->
            project.variables().keySet().stream()
                .filter(name -> !sameField && valueOf(name).equals(wanted))
                .sorted()
                .findFirst()
                .map(name -> new Gap(name, gap.place())))
        .orElse(gap);
  }

  /** The secret that this project has at a gap's place. */
  public Optional<String> reveal(Gap gap) {
    return Optional.ofNullable(values.get(gap.place()));
  }

  /** What a variable or a {@code secret://} reference stands for in this project. */
  public Optional<String> valueOf(String name) {
    return Optional.ofNullable(project.variables().get(name))
        .or(() ->
            project.secretUses().stream()
                .filter(use ->
                    name.equals(SCHEME + use.variable())
                        && project.providers().containsKey(use.variable())
                        && use.path().contains("environment"))
                .map(use -> use.value().reveal())
                .findFirst())
        .filter(value -> !value.isEmpty());
  }

  /** Whether a value that this project does not account for may be a secret. */
  public boolean isSuspect(String name, String value) {
    return secrets.isSuspect(name, value);
  }

  /**
   * What its list says about an item: the one before it, and the secrets that it holds as a word of
   * a command.
   */
  private record Word(String before, List<Span> spans) {
    static final Word NONE = new Word("", List.of());
  }

  private JsonNode redact(List<String> path, JsonNode node, Word word, List<VariableUse> above) {
    if (path.size() == 3 && path.getLast().equals("image")) {
      return node; // masking "postgres" here would give the password away
    }
    List<VariableUse> own = usesAt.getOrDefault(path, List.of());
    if (own.stream()
        .anyMatch(use -> secretUses.contains(use) && !shows(node, use.value().reveal()))) {
      cuts.add(
          new Cut(path, List.of(), List.of())); // the loader split it up, or made a number of it
      return MASK;
    }
    List<VariableUse> uses = Lists.concat(above, own);
    if (node.isObject()) {
      ObjectNode copy = Json.object();
      node.forEachEntry(
          (key, value) -> copy.set(key, redact(below(path, key), value, Word.NONE, uses)));
      return copy;
    }
    if (node.isArray()) {
      ArrayNode copy = Json.array();
      boolean command = path.stream().anyMatch(key -> key.matches("command|entrypoint|test|x-.*"));
      List<List<Span>> spans =
          secrets.spansIn(node.valueStream().map(item -> command ? item.asText() : "").toList());
      for (int i = 0; i < node.size(); i++) {
        copy.add(
            redact(
                below(path, String.valueOf(i)),
                node.get(i),
                new Word(copy.path(i - 1).asText(), spans.get(i)),
                uses));
      }
      return copy;
    }
    return node.isTextual() ? cut(path, node.asText(), word, uses) : node;
  }

  private JsonNode cut(List<String> path, String value, Word word, List<VariableUse> uses) {
    List<String> text = new ArrayList<>();
    List<Gap> gaps = new ArrayList<>();
    int done = 0;
    List<Span> spans = spans(path, value, uses);
    spans.addAll(word.spans());
    for (Span span : Span.merged(spans)) {
      text.add(value.substring(done, span.start()));
      String secret = value.substring(span.start(), span.end());
      String supplier =
          uses.stream()
              .flatMap(use -> Stream.of(use.variable(), SCHEME + use.variable()))
              .filter(name -> valueOf(name).equals(Optional.of(secret)))
              .findFirst()
              .orElse(null);
      gaps.add(
          new Gap(
              supplier,
              place(path, (done == 0 ? word.before() + " " : "") + text.getLast(), secret)));
      done = span.end();
    }
    text.add(value.substring(done));
    if (!gaps.isEmpty()) {
      cuts.add(new Cut(path, text, gaps));
    }
    if (text.equals(List.of("", ""))) {
      // An earlier entry may lack only a part of this value, such as the password in a URL.
      int from = 0;
      for (Span part : Span.merged(shapes.in(value))) {
        place(path, value.substring(from, part.start()), part.of(value));
        from = part.end();
      }
    }
    return TextNode.valueOf(String.join(Shown.MASK, text));
  }

  private List<Span> spans(List<String> path, String value, List<VariableUse> uses) {
    boolean named =
        path.size() > 3
            && (NAMED.contains(path.get(path.size() - 2))
                || path.stream().anyMatch(key -> key.startsWith("x-")));
    boolean content = path.size() == 3 && path.getLast().equals("content");
    if (content && (path.getFirst().equals("secrets") || documents.isSecret(path.get(1), value))) {
      return new ArrayList<>(List.of(new Span(0, value.length())));
    }
    List<Span> spans = named ? secrets.spansIn(path.getLast(), value) : secrets.spansIn(value);
    if (content) {
      spans.addAll(documents.settings(value));
    }
    for (VariableUse use : uses) {
      int first = secretUses.contains(use) ? value.indexOf(use.value().reveal()) : -1;
      if (first >= 0
          && spans.stream()
              .noneMatch(
                  span -> value.substring(span.start(), span.end()).equals(use.value().reveal()))) {
        // Of a short one that shows twice, one may be chance, so all between them is taken.
        spans.add(
            new Span(
                first, value.lastIndexOf(use.value().reveal()) + use.value().reveal().length()));
      }
    }
    return spans;
  }

  /** An item of a list may move, so it goes by the word before it and not by its index. */
  private List<String> place(List<String> path, String before, String secret) {
    String word = lastWord(before);
    List<String> field =
        below(
            !word.isEmpty() && path.getLast().matches("\\d+")
                ? path.subList(0, path.size() - 1)
                : path,
            word);
    for (int earlier = 0; ; earlier++) {
      List<String> place = below(field, String.valueOf(earlier));
      if (values.putIfAbsent(place, secret) == null) {
        return place;
      }
    }
  }

  public static String lastWord(String text) {
    String stripped = text.strip();
    int start = stripped.length();
    while (start > 0 && !Character.isWhitespace(stripped.charAt(start - 1))) {
      start--;
    }
    return stripped.substring(start);
  }

  private static boolean shows(JsonNode node, String value) {
    return node.isTextual()
        ? node.asText().contains(value)
        : node.valueStream().anyMatch(child -> shows(child, value));
  }

  public static List<String> below(List<String> path, String key) {
    return Stream.concat(path.stream(), Stream.of(key)).toList();
  }
}
