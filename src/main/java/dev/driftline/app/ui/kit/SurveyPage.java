package dev.driftline.app.ui.kit;

import dev.driftline.app.ui.state.Surveyed;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.survey.StackFinding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.feather.Feather;

/**
 * The frame of a view across stacks: a bar, the answer with a pane beside it, or why there is none.
 */
public final class SurveyPage {
  private static final int MOST_FINDINGS = 50;

  private SurveyPage() {}

  public static <T> Node of(Surveyed<T> model, Node bar, Node main, Node side) {
    SplitPane split = new SplitPane(main, Controls.scrolling(side));
    split.setDividerPositions(0.7);
    split.setMinSize(0, 0);
    return of(model, new BorderPane(split, bar, null, null, null));
  }

  public static <T> Node of(Surveyed<T> model, Node ready) {
    BorderPane page = Controls.styled(new BorderPane(), "survey");
    page.getStylesheets()
        .add(Objects.requireNonNull(SurveyPage.class.getResource("survey.css")).toExternalForm());
    model
        .state()
        .subscribe(state -> {
          String failure = state.failure();
          if (failure != null) {
            page.setCenter(
                new EmptyState(
                    new Look(Feather.ALERT_OCTAGON, "This could not be read", Tone.DANGER),
                    failure,
                    Controls.button("Retry", Feather.REFRESH_CW, model::retry)));
          } else {
            page.setCenter(
                state.answer() != null
                    ? ready
                    : new EmptyState(
                        new Look(Feather.LOADER, "Reading the hosts…", Tone.NEUTRAL), ""));
          }
        });
    model.shown().bind(page.sceneProperty().isNotNull());
    return page;
  }

  /** The findings, and the hosts that could not be read. */
  public static List<Node> findings(List<HostReport> hosts, List<StackFinding> findings) {
    List<Node> cards = new ArrayList<>(List.of(title("FINDINGS")));
    findings.stream()
        .sorted(Comparator.comparing(found -> found.finding().level()))
        .limit(MOST_FINDINGS)
        .map(SurveyPage::card)
        .forEach(cards::add);
    if (findings.isEmpty()) {
      cards.add(
          new Look(Feather.CHECK_CIRCLE, "None on the hosts that were read", Tone.SUCCESS).badge());
    } else if (findings.size() > MOST_FINDINGS) {
      cards.add(
          Controls.paragraph(
              (findings.size() - MOST_FINDINGS) + " more are listed under their stacks.", "muted"));
    }
    hosts.stream()
        .filter(host -> !host.reachable())
        .forEach(host ->
            cards.add(
                new Callout(
                    new Look(Feather.HELP_CIRCLE, host.name() + " could not be read", Tone.NEUTRAL),
                    Objects.toString(host.error()))));
    return cards;
  }

  public static Label title(String text) {
    return Controls.label(text, "section-title");
  }

  private static Node card(StackFinding found) {
    Finding finding = found.finding();
    Look look = Look.of(finding);
    String subject =
        found.stack().name()
            + (finding.service() == null ? "" : "/" + finding.service())
            + " on "
            + found.stack().host();
    return new Callout(new Look(look.icon(), subject, look.tone()), finding.message());
  }
}
