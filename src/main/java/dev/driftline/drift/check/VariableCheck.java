package dev.driftline.drift.check;

import dev.driftline.base.Secret;
import dev.driftline.base.Shown;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Level;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What unset variables would do to live values.
 *
 * @param blanksLiveValue whether the files cannot be trusted, which makes the stack unknown
 */
public record VariableCheck(List<Finding> findings, boolean blanksLiveValue) {
  private static final String ENVIRONMENT = "environment.";
  private static final String WOULD_BLANK =
      "%s is not set, which would blank the live value of %s. Set it in .env or under the stack's environment.";

  /** {@code findings} are the stack's others, which say what differs. */
  public static VariableCheck of(Project project, List<Finding> findings) {
    List<Finding> live = findings.stream().filter(VariableCheck::changesLiveValue).toList();
    Set<Finding> found = new LinkedHashSet<>();
    Set<String> warned = new HashSet<>();
    boolean blanks = false;
    for (VariableUse use : project.provenance().variableUses()) {
      boolean dropped = use.resolution() == VariableUse.Resolution.DROPPED;
      boolean blank = dropped || use.resolution() == VariableUse.Resolution.BLANK;
      if (use.resolution() == VariableUse.Resolution.SET || (live.isEmpty() && !blank)) {
        continue;
      }
      List<Finding> changed = live.stream().filter(finding -> changes(use, finding)).toList();
      changed.forEach(
          finding -> found.add(blank ? wouldBlank(use, finding) : wouldFallBack(use, finding)));
      blanks |= blank && !changed.isEmpty();
      if (blank && !dropped && changed.isEmpty() && warned.add(use.variable())) {
        found.add(unset(use, "and counts as empty."));
      }
    }
    for (Finding finding : live) {
      if (isUnsetPassThrough(project, finding)) {
        found.add(wouldUnset(finding));
        blanks = true;
      }
    }
    return new VariableCheck(List.copyOf(found), blanks);
  }

  /** Adds what the files themselves call for: these findings, and the loader's warnings. */
  public static VariableCheck addTo(List<Finding> findings, Project project) {
    VariableCheck variables = of(project, findings);
    findings.addAll(variables.blanksLiveValue() ? 0 : findings.size(), variables.findings());
    for (Project.Warning warning : project.warnings()) {
      findings.add(
          Finding.note(Kind.SOURCE, warning.origin() + ": " + warning.message())
              .at(warning.origin()));
    }
    return variables;
  }

  /**
   * The unset variables that would leave a secret blank, or reset a live one to its default. One
   * that already runs blank was somebody's decision.
   */
  public static List<Finding> blankSecrets(
      Project project, List<Finding> findings, Predicate<VariableUse> isSecret) {
    Map<String, Finding> found = new LinkedHashMap<>();
    for (VariableUse use :
        Stream.concat(project.provenance().variableUses().stream(), unsetPassThroughs(project))
            .toList()) {
      List<String> path = use.path();
      boolean blank =
          use.resolution() == VariableUse.Resolution.BLANK
              || use.resolution() == VariableUse.Resolution.DROPPED;
      boolean reset = use.resolution() == VariableUse.Resolution.FALLBACK && !use.value().isEmpty();
      if (!(blank || reset)
          || path.size() < 2
          || !(path.getFirst().equals("secrets") || isSecret.test(use))) {
        continue;
      }
      boolean deployed =
          findings.stream()
              .filter(Finding::isDrift)
              .anyMatch(finding ->
                  finding.field() == null
                      ? finding.kind() == Kind.MISSING
                          && (!path.getFirst().equals("services")
                              || path.get(1).equals(finding.service()))
                      : use.resolution() != VariableUse.Resolution.DROPPED
                          && VariableReach.reaches(use, finding.service(), finding.field()));
      if (reset
          && findings.stream()
              .anyMatch(finding -> changesLiveValue(finding) && changes(use, finding))) {
        found.putIfAbsent(
            use.variable(),
            unset(
                use,
                "so its default would replace a live secret. Set it in .env or under the stack's environment."));
      } else if (blank && deployed) {
        found.putIfAbsent(
            use.variable(),
            unset(
                use,
                "which would leave a secret blank. Set it in .env or under the stack's environment. If blank is meant, give it an empty value there."));
      }
    }
    return List.copyOf(found.values());
  }

  /** The bare names under {@code environment} that got no value. */
  public static Stream<VariableUse> unsetPassThroughs(Project project) {
    return project
        .services()
        .propertyStream()
        .flatMap(service ->
            service
                .getValue()
                .path("environment")
                .propertyStream()
                .filter(variable -> variable.getValue().isNull())
                .map(variable -> {
                  List<String> path =
                      List.of("services", service.getKey(), "environment", variable.getKey());
                  return new VariableUse(
                      path,
                      variable.getKey(),
                      VariableUse.Resolution.DROPPED,
                      new Secret(""),
                      project.origin(path));
                }));
  }

  /** Whether the finding is one that a plan should repeat as a caution. */
  public static boolean isFallback(Finding finding) {
    return finding.kind() == Kind.SOURCE
        && finding.level() == Level.NOTE
        && finding.field() != null;
  }

  private static boolean changes(VariableUse use, Finding finding) {
    String field = finding.field();
    if (field == null || !VariableReach.reaches(use, finding.service(), field)) {
      return false;
    }
    if (use.resolution() == VariableUse.Resolution.DROPPED) {
      return field.equals(ENVIRONMENT + use.variable());
    }
    // A default that the live value already holds is not what changes it.
    Shown actual = Objects.requireNonNull(finding.actual());
    Shown desired = finding.desired();
    boolean elsewhere =
        use.value().isEmpty()
            || desired == null
            || !actual.reveal().contains(use.value().reveal())
            || desired.reveal().endsWith(use.value().reveal());
    return use.resolution() == VariableUse.Resolution.BLANK || elsewhere;
  }

  /** A bare name under {@code environment} takes the variable of that name, or else is dropped. */
  private static boolean isUnsetPassThrough(Project project, Finding finding) {
    String field = Objects.toString(finding.field(), "");
    return finding.service() != null
        && field.startsWith(ENVIRONMENT)
        && project
            .services()
            .path(finding.service())
            .path("environment")
            .path(field.substring(ENVIRONMENT.length()))
            .isNull();
  }

  private static Finding wouldUnset(Finding changed) {
    String field = Objects.requireNonNull(changed.field());
    String place = changed.origin() == null ? "" : changed.origin() + ": ";
    return Finding.warning(
            Kind.SOURCE,
            place + WOULD_BLANK.formatted(field.substring(ENVIRONMENT.length()), field))
        .forService(changed.service())
        .onField(field, null, null)
        .at(changed.origin());
  }

  private static Finding wouldBlank(VariableUse use, Finding changed) {
    String message = use.origin() + ": " + WOULD_BLANK.formatted(use.variable(), changed.field());
    return about(use, changed, Finding.warning(Kind.SOURCE, message));
  }

  private static Finding wouldFallBack(VariableUse use, Finding changed) {
    String message =
        "%s: %s is not set, so its fallback default would change the live value of %s."
            .formatted(use.origin(), use.variable(), changed.field());
    return about(use, changed, Finding.note(Kind.SOURCE, message));
  }

  private static Finding about(VariableUse use, Finding changed, Finding finding) {
    return finding
        .forService(changed.service())
        .onField(Objects.requireNonNull(changed.field()), null, null)
        .at(use.origin());
  }

  private static boolean changesLiveValue(Finding finding) {
    return finding.isDrift() && finding.actual() != null && !finding.actual().reveal().isEmpty();
  }

  private static Finding unset(VariableUse use, String effect) {
    String message = use.origin() + ": " + use.variable() + " is not set, " + effect;
    return Finding.warning(Kind.SOURCE, message).at(use.origin());
  }
}
