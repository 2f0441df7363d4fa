package dev.driftline.app.ui.source;

import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.Words;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import javafx.application.Platform;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/**
 * Says above every view that a ref is previewed or that commands wait. While shown, it fetches on a
 * timer.
 */
public final class SourceBanners extends VBox {
  private static final Duration FETCH_EVERY = Duration.ofMinutes(1);

  private final SourcesViewModel model;
  private final Prompts prompts;

  public SourceBanners(SourcesViewModel model, Prompts prompts) {
    this.model = model;
    this.prompts = prompts;
    setId("source-banners");
    model.fleet().verdicts().subscribe(stacks -> show());
    model.fleet().fleet().subscribe(fleet -> show());
    fetchLater();
  }

  /** Not an animation, which would wake the window sixty times a second. */
  private void fetchLater() {
    CompletableFuture.delayedExecutor(FETCH_EVERY.toSeconds(), TimeUnit.SECONDS, Platform::runLater)
        .execute(() -> {
          if (getScene() != null && getScene().getWindow().isShowing()) {
            model.fetch();
            fetchLater();
          }
        });
  }

  private void show() {
    getChildren().clear();
    String previews =
        model.previews().entrySet().stream()
            .map(each -> each.getKey() + " at " + each.getValue())
            .collect(Collectors.joining(", "));
    if (!previews.isEmpty()) {
      add(
          new Look(Feather.GIT_PULL_REQUEST, "Preview", Tone.ACCENT),
          "The hosts are compared with "
              + previews
              + ". You can read the plans, but not apply them.",
          Controls.link("End the preview", null, model::endPreview));
    }
    int waiting = model.awaiting().size();
    if (waiting > 0) {
      add(
          new Look(Feather.TERMINAL, "Approval needed", Tone.WARNING),
          Words.count(waiting, "command")
              + " will not run on this computer until you have read and approved "
              + (waiting == 1 ? "it." : "them."),
          Controls.link("Review…", null, new ApprovalDialog(model, prompts)::review));
    }
  }

  private void add(Look look, String text, Hyperlink action) {
    getChildren().add(look.banner(text, action));
  }
}
