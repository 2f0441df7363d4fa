package dev.driftline.mode.compose.plan;

import dev.driftline.base.Ignores;
import dev.driftline.base.Json;
import dev.driftline.base.Lists;
import dev.driftline.base.Shown;
import dev.driftline.drift.plan.Plan;
import dev.driftline.mode.compose.plan.ComposeOperation.Replace;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The proxy variables that this computer's Docker settings give each new container. */
public record ClientProxies(Map<String, String> variables) {
  /** As for Compose, the service's own variables win. */
  public Map<String, String> of(DesiredService service, Ignores ignores) {
    Map<String, String> given = new TreeMap<>(variables);
    given
        .keySet()
        .removeIf(name ->
            service.definition().path("environment").has(name)
                || ignores.covers(service.name(), "environment." + name));
    return given;
  }

  /** They are no drift, so nothing else in the plan would say that a replacement changes them. */
  public Plan namedIn(Plan plan, Ignores ignores) {
    List<String> cautions =
        plan.operations().stream()
            .flatMap(step ->
                step instanceof Replace replace ? changes(replace, ignores) : Stream.empty())
            .distinct()
            .toList();
    return new Plan(
        plan.before(),
        plan.options(),
        plan.basis(),
        plan.operations(),
        plan.leftAlone(),
        Lists.concat(plan.cautions(), cautions));
  }

  private Stream<String> changes(Replace replace, Ignores ignores) {
    List<String> old = Json.strings(replace.old().config().path("Env"));
    Map<String, String> changed = of(replace.service(), ignores);
    changed.entrySet().removeIf(each -> old.contains(each.getKey() + "=" + each.getValue()));
    // Each is set in both cases, and one line will do for the two.
    changed
        .keySet()
        .removeIf(name -> !name.equals(upper(name)) && changed.containsKey(upper(name)));
    return changed.entrySet().stream()
        .map(each ->
            "%s gets %s=%s from Docker's config.json on this computer. It has %s now."
                .formatted(
                    replace.service().name(),
                    each.getKey(),
                    withoutLogin(each.getValue()),
                    old.stream()
                        .filter(entry -> entry.startsWith(each.getKey() + "="))
                        .map(entry -> withoutLogin(entry.substring(each.getKey().length() + 1)))
                        .findFirst()
                        .orElse("none")));
  }

  /** A proxy's address needs no scheme, and then masking would not see the password in it. */
  private static String withoutLogin(String address) {
    return address.replaceFirst("(?s)^(\\w+://)?.*@", "$1" + Shown.MASK + "@");
  }

  private static String upper(String name) {
    return name.toUpperCase(Locale.ROOT);
  }
}
