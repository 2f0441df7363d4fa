package dev.driftline.app.ui.dns;

import atlantafx.base.controls.CustomTextField;
import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.SurveyPage;
import dev.driftline.app.ui.kit.Tone;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The names of each network on the left; one name, its probe and the findings on the right. */
public final class DnsView {
  private DnsView() {}

  public static Node of(DnsViewModel model) {
    VBox findings = Controls.styled(new VBox(), "cards");
    model
        .names
        .state()
        .subscribe(state ->
            model
                .report()
                .ifPresent(report ->
                    findings
                        .getChildren()
                        .setAll(SurveyPage.findings(report.hosts(), report.findings()))));
    return SurveyPage.of(
        model.names,
        bar(model),
        new NameTree(model),
        Controls.styled(new VBox(new NameDetail(model), findings), "side"));
  }

  private static Node bar(DnsViewModel model) {
    HBox chips =
        Controls.styled(
            new HBox(
                chip(model, new Look(Feather.LIST, "All names", Tone.ACCENT), false),
                chip(
                    model,
                    new Look(Feather.ALERT_TRIANGLE, "Unanswered or contested", Tone.WARNING),
                    true)),
            "chips");
    CustomTextField search = Controls.withId("find-name", new CustomTextField());
    search.setPromptText("Find a name, address or host");
    search.setAccessibleText(search.getPromptText());
    search.setLeft(new Icon(Feather.SEARCH));
    search.textProperty().bindBidirectional(model.search);
    return Controls.styled(new HBox(chips, new Spacer(), search), "filter-bar");
  }

  private static ToggleButton chip(DnsViewModel model, Look look, boolean problems) {
    Label count = Controls.label("", "count");
    model
        .names
        .state()
        .subscribe(state ->
            count.setText(
                Long.toString(
                    model
                        .all()
                        .filter(name -> !problems || DnsViewModel.isProblem(name))
                        .count())));
    ToggleButton chip =
        Controls.withId(
            problems ? "problem-names" : "all-names",
            new ToggleButton("", Controls.row(look.badge(), count)));
    chip.getStyleClass().setAll("chip", look.tone().styleClass());
    chip.accessibleTextProperty()
        .bind(count.textProperty().map(number -> look.word() + ", " + number));
    model.problemsOnly.subscribe(only -> chip.setSelected(only == problems));
    chip.setOnAction(event -> {
      model.problemsOnly.set(problems);
      chip.setSelected(true);
    });
    return chip;
  }
}
