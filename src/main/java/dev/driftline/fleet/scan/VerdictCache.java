package dev.driftline.fleet.scan;

import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.StackId;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.git.Checkout;
import dev.driftline.desired.resolve.DecryptingFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.report.SourceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.secrets.ReportMasking;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.fleet.scan.HostScan.Verdict;
import dev.driftline.mode.Modes;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.ImageUse;
import dev.driftline.mode.api.LoadedStack;
import dev.driftline.mode.api.Mode;
import dev.driftline.mode.api.UnknownAssessment;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Spares one host's stacks the loading and comparing that would give the same result again. The
 * files and the host are read as ever, and no event is relied on: a result is reused only if all
 * that went into it has just been found equal.
 */
final class VerdictCache {
  /** Keeps nothing. A plan, and all else that needs more than a report, gets this one. */
  static final VerdictCache OFF = new VerdictCache(false);

  /** {@code amended} is {@code judged} with the source's findings, but not its details. */
  private record Result(
      List<Object> inputs,
      StackReport judged,
      StackReport amended,
      Secrets secrets,
      StackReport masked,
      List<ImageUse> images) {}

  private static final class Entry {
    final LoadCache loads = new LoadCache();
    volatile @Nullable Result result;
  }

  private final boolean on;

  /** Soft, so that a large fleet in a small heap is only slower. */
  private final Map<StackId, SoftReference<Entry>> entries = new HashMap<>();

  private @Nullable LiveHost host;
  private List<StackConfig> neighbours = List.of();
  private Object state = new Object();

  VerdictCache(boolean on) {
    this.on = on;
  }

  ComposeLoader.Dialect loader(StackConfig stack) {
    Mode mode = Modes.of(stack);
    return on
        ? (request, files) -> entry(stack.id()).loads.load(mode, request, files)
        : mode.dialect();
  }

  /** A token that stays the same for as long as the host does. */
  synchronized Object stateOf(LiveHost now, List<StackConfig> declared) {
    if (on) {
      if (host == null || !neighbours.equals(declared) || !SameHost.test(host, now)) {
        state = new Object();
      }
      host = now;
      neighbours = declared;
    }
    return state;
  }

  Verdict verdict(
      LoadedStack stack,
      SourceFindings source,
      Object hostState,
      Supplier<Assessment> compare,
      SecretNames names) {
    Object own = on ? stack.inputs().orElse(null) : null;
    if (own == null) {
      return Verdict.of(compare.get(), source, names);
    }
    List<Object> inputs = List.of(hostState, own, inputs(source.read()));
    Entry entry = entry(stack.config().id());
    Result last = entry.result;
    Verdict reused = last != null && last.inputs().equals(inputs) ? reuse(last, source) : null;
    if (reused != null) {
      return reused;
    }
    Assessment assessment = compare.get();
    Secrets secrets = Verdict.taught(assessment, source, names);
    StackReport judged = assessment.report();
    StackReport amended = source.amend(judged, secrets);
    StackReport masked = new ReportMasking(secrets).stack(amended);
    entry.result =
        new Result(
            inputs,
            judged,
            amended.with(SourceReport.NONE),
            secrets,
            masked,
            assessment.imageUses());
    return new Verdict(assessment, source, secrets, masked, CrossChecks.NONE);
  }

  /** The source is asked again, as its findings also rest on the last fetch and on the clock. */
  private static @Nullable Verdict reuse(Result last, SourceFindings source) {
    StackReport amended = source.amend(last.judged(), last.secrets());
    if (!amended.with(SourceReport.NONE).equals(last.amended())) {
      return null;
    }
    StackReport report = last.masked().with(amended.details().maskedBy(last.secrets()::text));
    Assessment summary =
        new UnknownAssessment(report, source.read().config(), List.of(), last.images());
    return new Verdict(summary, source, last.secrets(), report, CrossChecks.NONE);
  }

  /** The commit stands for the history, and the rest for what is to be masked. */
  private static List<Object> inputs(StackRead read) {
    DecryptingFiles files = read.files().files();
    return List.of(
        read.files().git().map(Checkout::commit),
        read.written(),
        Set.copyOf(read.secrets()),
        Map.copyOf(files.decrypted()),
        Set.copyOf(files.fromOverlay()));
  }

  private synchronized Entry entry(StackId stack) {
    Entry entry = Optional.ofNullable(entries.get(stack)).map(SoftReference::get).orElse(null);
    if (entry == null) {
      entry = new Entry();
      entries.put(stack, new SoftReference<>(entry));
    }
    return entry;
  }
}
