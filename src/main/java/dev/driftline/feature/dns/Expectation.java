package dev.driftline.feature.dns;

import dev.driftline.drift.survey.ProbeResult;
import dev.driftline.drift.survey.ProbeResult.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a name should resolve to from one container.
 *
 * @param choices the right answers: where two of its networks have the name, the engine picks one
 * @param first addresses that must come before the others
 * @param certain false when a host that may hold the name was not read
 */
record Expectation(List<List<String>> choices, Set<String> first, boolean certain) {
  ProbeResult compare(String name, List<String> answer, @Nullable String problem) {
    Set<String> got = Set.copyOf(answer);
    Optional<List<String>> met =
        choices.stream().filter(choice -> got.equals(Set.copyOf(choice))).findFirst();
    if (met.isPresent() && !answer.isEmpty()) {
      if (!first.containsAll(answer.subList(0, first.size()))) {
        return new ProbeResult(
            name,
            Outcome.DIFFERS,
            met.get(),
            answer,
            "The addresses are right, but this machine's own do not come first.");
      }
      return new ProbeResult(
          name,
          Outcome.MATCHES,
          met.get(),
          answer,
          choices.size() > 1 ? "Another of the container's networks has this name too." : null);
    }
    List<String> expected = choices.isEmpty() ? List.of() : choices.getFirst();
    if (!certain) {
      return new ProbeResult(
          name,
          Outcome.UNKNOWN,
          expected,
          answer,
          "Not every host that may hold this name was read.");
    }
    if (expected.isEmpty() && answer.isEmpty()) {
      return new ProbeResult(name, Outcome.UNRESOLVED, expected, answer, problem);
    }
    return choices.isEmpty()
        ? new ProbeResult(
            name,
            Outcome.OUTSIDE,
            expected,
            answer,
            "No container holds this name: the answer comes from another DNS server.")
        : new ProbeResult(name, Outcome.DIFFERS, expected, answer, problem);
  }
}
