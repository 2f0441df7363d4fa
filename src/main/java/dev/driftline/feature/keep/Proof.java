package dev.driftline.feature.keep;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Shown;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks that an edit brings one field in sync and changes nothing else. */
public final class Proof {
  private Proof() {}

  /** {@code after} is the report with the edit in place. Throws unless it holds. */
  public static void require(Difference kept, StackReport before, StackReport after) {
    if (after.sync() == SyncState.UNKNOWN) {
      throw new DriftlineException(
          "With the live value the files would not load. " + after.findings().getFirst().message());
    }
    Set<String> others = new TreeSet<>(drift(after));
    others.removeAll(drift(before));
    Map<String, String> old = desired(before);
    Map<String, String> now = desired(after);
    Stream.concat(old.keySet().stream(), now.keySet().stream())
        .filter(name -> !Objects.equals(old.get(name), now.get(name)))
        .forEach(others::add);
    others.removeIf(name -> (name + ".").startsWith(kept.name() + "."));
    if (!others.isEmpty()) {
      throw new DriftlineException(
          "The value is shared: the edit would also change "
              + String.join(" and ", others)
              + ". Make it by hand if those should follow, or set the value in this service alone.");
    }
    if (Difference.in(after).stream().anyMatch(each -> each.name().equals(kept.name()))) {
      throw new DriftlineException(
          "It would still differ after the edit: replicas disagree, another file sets it too,"
              + " or a compose file cannot say it. Edit the files by hand, or ignore or hold the field.");
    }
  }

  private static List<String> drift(StackReport report) {
    return report.findings().stream()
        .filter(Finding::isDrift)
        .map(finding ->
            Stream.of(
                    finding.service(),
                    finding.field() == null ? finding.kind().word() : finding.field())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(".")))
        .toList();
  }

  private static Map<String, String> desired(StackReport report) {
    Map<String, String> values = new HashMap<>();
    for (Difference each : Difference.all(report)) {
      Shown desired = each.field().desired();
      if (desired != null && each.field().origin() != null) {
        values.put(each.name(), desired.reveal());
      }
    }
    return values;
  }
}
