package dev.driftline.app.ui.detail;

import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.HostState;
import dev.driftline.app.ui.state.LastSeen;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.drift.report.HostReport;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** A host's state, and its stacks. */
record HostTab(DetailViewModel model) implements DetailTab {

  @Override
  public boolean appliesTo(Subject subject) {
    return subject instanceof Subject.OfHost;
  }

  @Override
  public List<Node> page(Subject subject) {
    HostState host = ((Subject.OfHost) subject).host();
    List<Node> page = new ArrayList<>();
    host.error()
        .ifPresent(why ->
            page.add(
                Callout.failure(
                    "Unreachable",
                    why,
                    Controls.button(
                        host.reading() ? "Retrying…" : "Retry",
                        Feather.REFRESH_CW,
                        () -> model.fleet().retry(host.name()),
                        "compact"))));
    HostReport report = host.report();
    if (report != null) {
      report
          .warnings()
          .forEach(warning ->
              page.add(
                  new Callout(new Look(Feather.ALERT_TRIANGLE, "Warning", Tone.WARNING), warning)));
      if (report.reachable() && host.stacks().isEmpty()) {
        page.add(
            Controls.paragraph(
                "Nothing runs here, and the workspace puts no stack here.", "muted"));
      }
    }
    subject
        .children()
        .forEach(stack -> page.add(new SubjectLine(stack, stack.name(), model.selection())));
    LastSeen seen = host.lastSeen();
    if (seen != null && host.lastKnown().isPresent()) {
      page.add(
          new Callout(
              new Look(Feather.CLOCK, "Last known", Tone.WARNING),
              "The tree shows this host as it was "
                  + seen.age()
                  + ". Its detail and plans follow once it has answered."));
    } else if (host.error().isPresent() && seen != null) {
      page.add(Controls.label("Stale: as last seen, " + seen.time(), "muted"));
      seen.stacks()
          .forEach(stack ->
              page.add(
                  new SubjectLine(
                      new Subject.OfStack(stack), stack.id().name(), model.selection())));
    }
    return page;
  }
}
