package dev.driftline.app.ui.kit;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.state.HostState;
import dev.driftline.app.ui.state.ImageCase;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.timeline.Change;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** How a state is shown. Icon, word and colour always go together. */
public record Look(Ikon icon, String word, Tone tone) {
  private static final Look ROLLED_BACK = new Look(Feather.ROTATE_CCW, "Rolled back", Tone.WARNING);

  public static Look of(SyncState state) {
    return switch (state) {
      case IN_SYNC -> new Look(Feather.CHECK_CIRCLE, state.label(), Tone.SUCCESS);
      case DRIFTED -> new Look(Feather.SHUFFLE, state.label(), Tone.WARNING);
      case MISSING -> new Look(Feather.PLUS_CIRCLE, state.label(), Tone.DANGER);
      case UNMANAGED -> new Look(Feather.CIRCLE, state.label(), Tone.NEUTRAL);
      case UNKNOWN -> new Look(Feather.HELP_CIRCLE, state.label(), Tone.NEUTRAL);
    };
  }

  public static Look syncOf(StackReport stack) {
    return stack.rolledBack() ? ROLLED_BACK : of(stack.sync());
  }

  public static Look of(Health health) {
    return switch (health) {
      case HEALTHY -> new Look(Feather.HEART, health.label(), Tone.SUCCESS);
      case PROGRESSING -> new Look(Feather.CLOCK, health.label(), Tone.ACCENT);
      case STOPPED -> new Look(Feather.PAUSE_CIRCLE, health.label(), Tone.WARNING);
      case DEGRADED -> new Look(Feather.ALERT_TRIANGLE, health.label(), Tone.DANGER);
      case UNKNOWN -> new Look(Feather.HELP_CIRCLE, health.label(), Tone.NEUTRAL);
    };
  }

  public static Look of(Change change) {
    return switch (change) {
      case IN_SYNC, DRIFTED, MISSING, UNKNOWN, UNMANAGED -> of(SyncState.valueOf(change.name()));
      case HEALTHY, PROGRESSING, STOPPED, DEGRADED -> of(Health.valueOf(change.name()));
      case REACHABLE -> new Look(Feather.WIFI, change.label(), Tone.SUCCESS);
      case RESTARTED -> new Look(Feather.ROTATE_CW, change.label(), Tone.WARNING);
      case REPLACED -> new Look(Feather.REPEAT, change.label(), Tone.NEUTRAL);
      case SYNC -> new Look(Feather.ZAP, change.label(), Tone.ACCENT);
      case FIRST_SEEN, TEST -> new Look(Feather.EYE, change.label(), Tone.NEUTRAL);
      case UNWATCHED -> new Look(Feather.EYE_OFF, change.label(), Tone.NEUTRAL);
    };
  }

  public static Look of(ImageCase image) {
    return switch (image) {
      case RESPELLED -> new Look(Feather.TYPE, image.label(), Tone.NEUTRAL);
      case DIFFERENT_TAG, DIFFERENT_IMAGE -> new Look(Feather.TAG, image.label(), Tone.WARNING);
      case MOVED_TAG -> new Look(Feather.CORNER_UP_RIGHT, image.label(), Tone.WARNING);
      case VARIES_BY_HOST -> new Look(Feather.GIT_BRANCH, image.label(), Tone.ACCENT);

      case UPDATE_AVAILABLE -> new Look(Feather.ARROW_UP_CIRCLE, image.label(), Tone.ACCENT);
    };
  }

  public static Look of(Finding finding) {
    return finding.kind() == Kind.ROLLBACK
        ? ROLLED_BACK
        : ImageCase.of(finding)
            .map(Look::of)
            .orElseGet(() -> new Look(icon(finding), finding.kind().label(), tone(finding)));
  }

  public static Look syncOf(Subject subject) {
    if (subject instanceof Subject.OfHost(HostState host) && host.report() == null) {
      return new Look(Feather.LOADER, "Reading…", Tone.NEUTRAL);
    }
    if (subject instanceof Subject.OfStack(StackReport stack)) {
      return syncOf(stack);
    }
    boolean orphan =
        switch (subject) {
          case Subject.OfService service -> service.orphan();
          case Subject.OfContainer container ->
              container.declared() && container.sync() == SyncState.UNMANAGED;
          case Subject.OfHost _, Subject.OfStack _, Subject.OfResource _ -> false;
        };
    return orphan ? new Look(Feather.MINUS_CIRCLE, "Orphan", Tone.WARNING) : of(subject.sync());
  }

  /** What kind of thing it is. */
  public static Look typeOf(Subject subject) {
    return switch (subject) {
      case Subject.OfHost _ -> new Look(Feather.SERVER, "Host", Tone.NEUTRAL);
      case Subject.OfStack _ -> new Look(Feather.LAYERS, "Stack", Tone.NEUTRAL);
      case Subject.OfService _ -> new Look(Feather.HEXAGON, "Service", Tone.NEUTRAL);
      case Subject.OfContainer _ -> new Look(Feather.BOX, "Container", Tone.NEUTRAL);
      case Subject.OfResource(var _, ResourceReport resource) ->
          new Look(
              resource.type() == ResourceReport.Type.NETWORK ? Feather.SHARE_2 : Feather.DATABASE,
              resource.type().label(),
              Tone.NEUTRAL);
    };
  }

  /** Icon and word. */
  public Label badge() {
    Badge badge = new Badge();
    badge.show(this);
    return badge;
  }

  /** A strip across the window, with the badge, a sentence and links. */
  public HBox banner(String text, Region... links) {
    HBox banner = new HBox(Controls.rigid(badge()), new Label(text), new Spacer());
    Stream.of(links).map(Controls::rigid).forEach(banner.getChildren()::add);
    return Controls.styled(banner, "banner", tone.styleClass());
  }

  /** A badge on a tinted ground. */
  public Label pill() {
    return Controls.rigid(Controls.styled(badge(), "pill"));
  }

  private static Ikon icon(Finding finding) {
    return switch (finding.kind()) {
      case OWNERSHIP -> Feather.SHIELD;
      case MISSING -> Feather.PLUS_CIRCLE;
      case ORPHAN -> Feather.MINUS_CIRCLE;
      case STOPPED -> Feather.PAUSE_CIRCLE;
      case CHANGED, IMAGE, REPLICAS, HEALTH, PLACEMENT, DNS, GPU, SOURCE, ROLLBACK ->
          finding.level() == Level.NOTE ? Feather.INFO : Feather.ALERT_TRIANGLE;
    };
  }

  private static Tone tone(Finding finding) {
    return switch (finding.level()) {
      case DRIFT ->
          finding.remedy() == Remedy.MANUAL || finding.kind() == Kind.MISSING
              ? Tone.DANGER
              : Tone.WARNING;
      case WARNING -> Tone.WARNING;
      case NOTE -> Tone.NEUTRAL;
    };
  }
}
