package dev.driftline.app.ui.detail;

import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.state.Selection;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.state.Words;
import dev.driftline.base.StackId;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.keep.Difference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;

/** Desired beside actual. A stack's page gathers what is remarkable in its parts. */
record DifferencesTab(Selection selection, FindingCards findings, OwnFilesNotes ownFiles)
    implements DetailTab {

  @Override
  public boolean appliesTo(Subject subject) {
    return subject instanceof Subject.InStack;
  }

  @Override
  public List<Node> page(Subject subject) {
    Subject.InStack part = (Subject.InStack) subject;
    Explanation explanation = Explanation.of(part);
    List<Node> page = new ArrayList<>(cards(part, explanation));
    if (part instanceof Subject.OfStack) {
      page.addAll(parts(part));
    } else if (part instanceof Subject.OfService && part.sync() == SyncState.UNKNOWN) {
      page.addAll(cards(part, Explanation.of(new Subject.OfStack(part.stack()))));
    }
    if (!part.declared() && !(part instanceof Subject.OfStack)) {
      page.addFirst(
          new Callout(
              Look.of(SyncState.UNMANAGED),
              "No stack in the workspace declares this, so there is nothing to compare it with. Driftline leaves it alone."));
    } else if (page.isEmpty() && part.sync() == SyncState.IN_SYNC) {
      page.add(
          new Callout(Look.of(SyncState.IN_SYNC), "W" + Words.matching(part.stack()).substring(1)));
    }
    ownFiles.of(part).ifPresent(page::add);
    findings.resolutions().adopt(part).ifPresent(page::add);
    if (part instanceof Subject.OfStack && part.declared()) {
      page.add(findings.resolutions().exemptions(part.stack().id()));
    }
    int folded = explanation.matching().size();
    if (folded > 0) {
      boolean missing = part.sync() == SyncState.MISSING;
      String verb = folded == 1 ? " matches" : " match";
      page.add(
          new FoldedFields(
              Words.count(folded, "field") + (missing ? " declared" : verb),
              explanation.matching(),
              missing));
    }
    return page;
  }

  private List<Node> parts(Subject.InStack stack) {
    List<Node> page = new ArrayList<>();
    List<Subject> worstFirst =
        stack.children().stream()
            .sorted(
                Comparator.comparing(
                        (Subject part) -> part.health().orElse(Health.HEALTHY) != Health.DEGRADED)
                    .thenComparing(part -> part.sync() == SyncState.IN_SYNC))
            .toList();
    for (Subject part : worstFirst) {
      Explanation explanation = Explanation.of(part);
      if (!explanation.isQuiet()
          || (stack.declared()
              && part.sync() != SyncState.IN_SYNC
              && part.sync() != SyncState.UNKNOWN)) {
        page.add(new SubjectLine(part, part.name(), selection));
        page.addAll(cards((Subject.InStack) part, explanation));
      }
    }
    return page;
  }

  private List<Node> cards(Subject.InStack part, Explanation explanation) {
    StackId stack = part.stack().id();
    // What differs must not be pushed out of sight by a mere note.
    Function<Boolean, Stream<Node>> found =
        notes ->
            explanation.findings().stream()
                .filter(finding ->
                    notes == (finding.level() == Level.NOTE && finding.kind() != Kind.ROLLBACK))
                .map(finding -> findings.card(stack, finding));
    return Stream.of(
            found.apply(false),
            explanation.remarkable().stream().map(field -> card(part, field)),
            found.apply(true))
        .flatMap(cards -> cards)
        .toList();
  }

  private Node card(Subject.InStack part, FieldComparison field) {
    String service = part.owningService().map(ServiceReport::name).orElse(null);
    FieldCard card = new FieldCard(field);
    if (field.differs()) {
      card.addToFooter(findings.since(part.stack().id(), service, field.field()));
    }
    findings
        .resolutions()
        .of(part.stack().id(), new Difference(service, field, null))
        .ifPresent(card.getChildren()::add);
    return card;
  }
}
