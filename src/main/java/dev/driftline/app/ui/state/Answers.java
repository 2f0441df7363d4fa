package dev.driftline.app.ui.state;

import dev.driftline.base.StackId;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.StackReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Sorts the reports of one read by host, off the window's thread. What reads as it did before keeps
 * its instance, so the views can tell by identity that they have nothing to do.
 */
final class Answers {
  private record Sorted(Answer fresh, Answer kept) {}

  private final Map<String, List<StackReport>> shown = new HashMap<>();
  private final Map<String, Sorted> sorted = new HashMap<>();

  Answers(List<HostState> hosts) {
    hosts.forEach(host -> shown.put(host.name(), host.stacks()));
  }

  synchronized Map<String, Answer> in(Report report) {
    Map<String, List<StackReport>> byHost =
        report.stacks().stream().collect(Collectors.groupingBy(stack -> stack.id().host()));
    Map<String, Answer> answers = new HashMap<>();
    for (HostReport host : report.hosts()) {
      Answer fresh = new Answer(host, byHost.getOrDefault(host.name(), List.of()));
      // Each report repeats the hosts before it, with the same parts, which compare at once.
      Sorted known = sorted.get(host.name());
      if (known == null || !known.fresh().equals(fresh)) {
        known = new Sorted(fresh, new Answer(host, keepingInstances(host.name(), fresh.stacks())));
        sorted.put(host.name(), known);
      }
      answers.put(host.name(), known.kept());
    }
    return answers;
  }

  private List<StackReport> keepingInstances(String host, List<StackReport> fresh) {
    List<StackReport> before = shown.getOrDefault(host, List.of());
    Map<StackId, StackReport> byId = new HashMap<>();
    before.forEach(stack -> byId.put(stack.id(), stack));
    List<StackReport> kept = new ArrayList<>();
    for (StackReport stack : fresh) {
      StackReport old = byId.getOrDefault(stack.id(), stack);
      kept.add(old.equals(stack) ? old : stack);
    }
    return kept.equals(before) ? before : List.copyOf(kept);
  }
}
