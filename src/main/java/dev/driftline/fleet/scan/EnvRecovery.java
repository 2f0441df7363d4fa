package dev.driftline.fleet.scan;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.base.Shown;
import dev.driftline.base.yaml.TextDecoder;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.edit.EnvFileEdit;
import dev.driftline.desired.source.SourceTree;
import dev.driftline.desired.source.SuppliedFiles;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Works out a missing env file. It loads the stack with a marker in each variable, and reads what
 * stands in a marker's place on the live side of each field.
 */
final class EnvRecovery {
  /** Shows which services take the whole file as their environment. */
  private static final String WITNESS = "DRIFTLINE_WITNESS";

  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\$|\\$\\{?([A-Za-z_]\\w*)(:?[-+])?(}?:/)?");
  private static final Pattern REQUIRED = Pattern.compile("the required variable (\\w+)");

  /** As a number in the range of ports, a marker is valid almost anywhere. */
  private static final int FIRST_MARKER = 61_301;

  private final StackRead read;
  private final StackFiles files;
  private final HostAssessor assessor;
  private final Path missing;
  private final Map<String, String> markers = new HashMap<>();
  private final Set<String> tried = new HashSet<>();
  private final Set<String> needed = new TreeSet<>();
  private final Set<Path> otherMissing = new HashSet<>();

  /** What the file says already, if it exists. */
  private String present = "";

  EnvRecovery(StackRead read, HostAssessor assessor, Path missing) {
    this.read = read;
    this.files = read.files();
    this.assessor = assessor;
    this.missing = missing;
  }

  /** A whole file, which a repository lacks. */
  EnvDraft draft() {
    if (files.envFiles().contains(missing)) {
      composeTexts().forEach(text -> markVariables(text, (_, _) -> true));
    }
    return new EnvDraft(name(), recover(true), List.copyOf(needed), null);
  }

  /** An edit of a file on the host, for the {@code suspects} and for what has no value at all. */
  EnvDraft completion(Set<String> suspects) {
    SourceTree tree = files.tree();
    byte[] before = tree.isFile(missing) ? tree.read(missing) : new byte[0];
    present = TextDecoder.decode(before, missing) + "\n";
    Predicate<String> assigned =
        name ->
            files.envFiles().stream()
                .anyMatch(file ->
                    tree.isFile(file)
                        && EnvFileEdit.written(tree.read(file), file, name).isPresent());
    composeTexts()
        .forEach(text ->
            markVariables(
                text,
                (name, hasNoDefault) ->
                    suspects.contains(name)
                        || (read.written().isEmpty() && hasNoDefault && !assigned.test(name))));
    suspects.forEach(name -> mark(name, true, false));
    Map<String, String> values = recover(false);
    byte[] after = before;
    for (Map.Entry<String, String> value : new TreeMap<>(values).entrySet()) {
      after = EnvFileEdit.put(after, missing, value.getKey(), value.getValue());
    }
    byte[] edited = after;
    return new EnvDraft(
        name(),
        values,
        List.copyOf(needed),
        () -> files.writerOf(missing).orElseThrow().replace(missing, before, edited));
  }

  private String name() {
    return files.config().folder().relativize(missing).toString();
  }

  /**
   * With {@code whole}, also what a service that takes the whole file has beyond its own variables.
   */
  private Map<String, String> recover(boolean whole) {
    Map<String, Set<String>> seen = new HashMap<>();
    BiConsumer<String, String> see =
        (variable, value) -> seen.computeIfAbsent(variable, _ -> new HashSet<>()).add(value);
    for (ServiceReport service : judgeMarked().services()) {
      boolean takesAll =
          whole
              && service.fields().stream()
                  .anyMatch(field -> field.field().equals("environment." + WITNESS));
      for (FieldComparison field : service.fields()) {
        Shown desired = field.desired();
        Shown actual = field.actual();
        if (actual != null && desired != null) {
          match(desired.reveal(), actual.reveal(), see);
        } else if (actual != null
            && takesAll
            && field.differs()
            && field.field().matches("environment\\.[\\w.-]+")) {
          see.accept(field.field().substring("environment.".length()), actual.reveal());
        }
      }
    }
    Map<String, String> values = new HashMap<>();
    seen.forEach((variable, candidates) -> {
      needed.add(variable);
      if (candidates.size() == 1) {
        values.put(variable, candidates.iterator().next());
      }
    });
    needed.removeAll(values.keySet());
    return values;
  }

  private Stream<String> composeTexts() {
    SourceTree tree = files.tree();
    List<Path> named =
        files.config().files().stream()
            .map(name -> files.config().folder().resolve(name).normalize())
            .toList();
    Stream<Path> plain =
        named.isEmpty()
            ? ComposeLoader.USUAL_FILES.stream()
                .map(files.config().folder()::resolve)
                .filter(tree::holds)
            : named.stream();
    return Stream.concat(
        plain.map(file -> TextDecoder.decode(tree.read(file), file)),
        files.output().documents().stream().map(LoadRequest.Generated::yaml));
  }

  /** {@code wanted} gets each one's name, and whether it has no default there. */
  private void markVariables(String text, BiPredicate<String, Boolean> wanted) {
    VARIABLE
        .matcher(text.replaceAll("(?m)^\\s*#.*", ""))
        .results()
        .filter(use -> use.group(1) != null && wanted.test(use.group(1), use.group(2) == null))
        .forEach(use -> mark(use.group(1), use.group(2) == null, use.group(3) != null));
  }

  /** Returns whether the variable was new. */
  private boolean mark(String variable, boolean hasNoDefault, boolean isPath) {
    if (files.config().environment().containsKey(variable)
        || variable.matches("PWD|HOME|COMPOSE_PROJECT_NAME")) {
      return false;
    }
    if (hasNoDefault) {
      needed.add(variable);
    }
    markers.putIfAbsent(variable, (isPath ? "/" : "") + (FIRST_MARKER + tried.size()));
    return tried.add(variable);
  }

  /** Each fault adds a marker that was lacking, or drops those that do not fit, until none does. */
  private StackReport judgeMarked() {
    while (true) {
      Map<Path, String> supplied = new HashMap<>();
      otherMissing.forEach(file -> supplied.put(file, ""));
      supplied.put(missing, present + EnvDraft.text(markers) + WITNESS + "=1\n");
      try {
        return assessor.judge(files.supplying(SuppliedFiles.encoded(supplied)));
      } catch (InputException fault) {
        Matcher required = REQUIRED.matcher(fault.getMessage());
        boolean retry =
            required.find()
                ? !tried.contains(required.group(1)) && mark(required.group(1), true, false)
                : EnvFiles.missingIn(fault.getMessage())
                    .map(otherMissing::add)
                    .orElseGet(() -> unmark(fault.origin()));
        if (!retry) {
          throw new DriftlineException(
              "The values cannot be worked out, as the files do not load without them. "
                  + fault.getMessage(),
              fault);
        }
      }
    }
  }

  private boolean unmark(Origin fault) {
    String line = new EnvFiles(read).lineOf(fault);
    return markers
        .keySet()
        .removeAll(
            VARIABLE
                .matcher(line)
                .results()
                .map(use -> use.group(1))
                .filter(Objects::nonNull)
                .toList());
  }

  /** A value that could be split among its variables in two ways says nothing. */
  private void match(String desired, String actual, BiConsumer<String, String> see) {
    Map<Integer, String> places = new TreeMap<>();
    markers.forEach((variable, marker) -> {
      for (int at = desired.indexOf(marker); at >= 0; at = desired.indexOf(marker, at + 1)) {
        places.put(at, variable);
      }
    });
    List<String> literals = new ArrayList<>();
    int from = 0;
    for (Map.Entry<Integer, String> place : places.entrySet()) {
      literals.add(desired.substring(Math.min(from, place.getKey()), place.getKey()));
      from = place.getKey() + markers.getOrDefault(place.getValue(), "").length();
    }
    literals.add(desired.substring(from));
    List<String> early = between(literals, actual, false);
    if (early.equals(between(literals, actual, true))) {
      Iterator<String> variables = places.values().iterator();
      early.forEach(value -> see.accept(variables.next(), value));
    }
  }

  /**
   * What lies between the literals, each taken as early or as late as it can be. Empty for no
   * match.
   */
  private static List<String> between(List<String> literals, String text, boolean late) {
    if (late) {
      return between(
              literals.reversed().stream().map(EnvRecovery::reverse).toList(), reverse(text), false)
          .reversed()
          .stream()
          .map(EnvRecovery::reverse)
          .toList();
    }
    List<String> parts = new ArrayList<>();
    int from = literals.getFirst().length();
    for (int i = 1; i < literals.size(); i++) {
      String literal = literals.get(i);
      int at =
          i == literals.size() - 1 ? text.length() - literal.length() : text.indexOf(literal, from);
      if (at < from || !text.startsWith(literal, at) || !text.startsWith(literals.getFirst())) {
        return List.of();
      }
      parts.add(text.substring(from, at));
      from = at + literal.length();
    }
    return parts;
  }

  private static String reverse(String text) {
    return new StringBuilder(text).reverse().toString();
  }
}
