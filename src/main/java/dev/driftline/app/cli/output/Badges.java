package dev.driftline.app.cli.output;

import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.plan.Action;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.List;

/** Each state as an icon, a word and a colour together, so that none of them stands alone. */
public record Badges(boolean unicode) {
  public Line of(SyncState sync) {
    return switch (sync) {
      case IN_SYNC -> badge(Tone.GOOD, "✓", "=", sync.label());
      case DRIFTED -> badge(Tone.CAUTION, "~", "~", sync.label());
      case MISSING -> badge(Tone.CAUTION, "+", "+", sync.label());
      case UNMANAGED -> badge(Tone.QUIET, "-", "-", sync.label());
      case UNKNOWN -> badge(Tone.BAD, "?", "?", sync.label());
    };
  }

  public Line syncOf(StackReport stack) {
    return stack.rolledBack() ? badge(Tone.CAUTION, "↺", "<", "Rolled back") : of(stack.sync());
  }

  public Line healthOf(StackReport stack) {
    return stack.partlyUp() ? badge(Tone.CAUTION, "◐", "o", "Partly up") : of(stack.health());
  }

  public Line of(Health health) {
    return switch (health) {
      case HEALTHY -> badge(Tone.GOOD, "●", "*", health.label());
      case PROGRESSING -> badge(Tone.ACCENT, "◐", ">", health.label());
      case STOPPED -> badge(Tone.CAUTION, "■", "o", health.label());
      case DEGRADED -> bad(health.label());
      case UNKNOWN -> badge(Tone.QUIET, "?", "?", health.label());
    };
  }

  public Line of(Level level) {
    return switch (level) {
      case DRIFT -> badge(Tone.CAUTION, "~", "~", level.label());
      case WARNING -> badge(Tone.CAUTION, "!", "!", level.label());
      case NOTE -> badge(Tone.QUIET, "i", "i", level.label());
    };
  }

  public Line of(FieldComparison.Verdict verdict) {
    return switch (verdict) {
      case MATCHES -> badge(Tone.QUIET, "=", "=", verdict.label());
      case RESPELLED -> badge(Tone.ACCENT, "≈", "=", verdict.label());
      case DIFFERS -> badge(Tone.CAUTION, "~", "~", verdict.label());
      case IGNORED, HELD -> badge(Tone.QUIET, "-", "-", verdict.label());
      case NOT_COMPARED -> badge(Tone.QUIET, "?", "?", verdict.label());
    };
  }

  public Line of(Action action) {
    return switch (action) {
      case PULL -> badge(Tone.ACCENT, "↓", "v", action.word());
      case RUN -> badge(Tone.ACCENT, "$", "$", action.word());
      case DELIVER -> badge(Tone.CAUTION, "↑", "^", action.word());
      case BACKUP -> badge(Tone.ACCENT, "◇", "c", action.word());
      case RESTORE -> badge(Tone.CAUTION, "↺", "<", action.word());
      case BUILD -> badge(Tone.ACCENT, "*", "*", action.word());
      case CREATE -> badge(Tone.GOOD, "+", "+", action.word());
      case START -> badge(Tone.GOOD, ">", ">", action.word());
      case UPDATE, RESTART -> badge(Tone.CAUTION, "~", "~", action.word());
      case RECREATE -> badge(Tone.CAUTION, "±", "#", action.word());
      case STOP -> badge(Tone.CAUTION, "■", "o", action.word());
      case REMOVE -> badge(Tone.BAD, "-", "-", action.word());
    };
  }

  public Line of(StepState state) {
    return switch (state) {
      case QUEUED, SKIPPED -> badge(Tone.QUIET, "·", ".", state.word());
      case RUNNING -> badge(Tone.ACCENT, "◐", ">", state.word());
      case DONE -> good(state.word());
      case FAILED -> bad(state.word());
      case REVERTED -> badge(Tone.CAUTION, "↺", "<", state.word());
    };
  }

  public Line good(String word) {
    return badge(Tone.GOOD, "✓", "=", word);
  }

  public Line bad(String word) {
    return badge(Tone.BAD, "✗", "x", word);
  }

  /** The line above all that is said of one stack. */
  Line heading(StackReport stack) {
    return heading(stack.id().toString(), stack.sync(), healthOf(stack));
  }

  Line heading(String name, SyncState sync, Line health) {
    return Line.join("  ", List.of(Line.of(Tone.STRONG, name), of(sync), health));
  }

  private Line badge(Tone tone, String icon, String asciiIcon, String word) {
    return Line.of(tone, (unicode ? icon : asciiIcon) + " " + word);
  }
}
