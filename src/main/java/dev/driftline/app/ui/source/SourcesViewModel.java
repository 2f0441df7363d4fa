package dev.driftline.app.ui.source;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.StackId;
import dev.driftline.desired.edit.WorkspaceEditor;
import dev.driftline.desired.git.Checkout;
import dev.driftline.desired.git.GitSource;
import dev.driftline.desired.trust.Approvals;
import dev.driftline.desired.trust.SourceCommand;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.report.Revision;
import dev.driftline.drift.report.StackReport;
import dev.driftline.fleet.scan.EnvDraft;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps git sources current, and does what the operator asks of a stack's source. */
public final class SourcesViewModel {
  private final FleetViewModel fleet;
  private final Threads threads;
  private final Computer computer;
  private final Map<String, Instant> confirmed = new HashMap<>();
  private boolean fetching;

  public SourcesViewModel(FleetViewModel fleet, Threads threads, Computer computer) {
    this.fleet = fleet;
    this.threads = threads;
    this.computer = computer;
  }

  FleetViewModel fleet() {
    return fleet;
  }

  /** Fetches every source, and reads the hosts only if one has moved, failed or recovered. */
  public void fetch() {
    List<GitSource> sources = gitSources().toList();
    if (sources.isEmpty() || fetching || isBusy()) {
      return;
    }
    fetching = true;
    threads.run(
        () -> {
          sources.forEach(source -> source.repositories().expire());
          sources.forEach(GitSource::prefetch);
          return sources.stream()
              .collect(Collectors.toMap(GitSource::name, SourcesViewModel::current));
        },
        commits -> {
          fetching = false;
          if (!isBusy() && fleet.declaredStacks().anyMatch(stack -> isBehind(stack, commits))) {
            fleet.refresh();
          }
          commits.forEach((source, commit) -> confirmed.put(source + commit, Instant.now()));
        },
        error -> fetching = false);
  }

  /** The timer's fetches count too, although they leave the report as it is. */
  public Optional<Instant> fetchedAt(Revision revision) {
    Instant again =
        revision.state() == Revision.State.FETCHED
            ? confirmed.get(revision.source() + revision.commit().id())
            : null;
    return Stream.of(revision.fetchedAt(), again)
        .filter(Objects::nonNull)
        .max(Comparator.naturalOrder());
  }

  /** By source, the ref that stands in for the workspace's. */
  Map<String, String> previews() {
    return gitSources()
        .filter(GitSource::preview)
        .collect(Collectors.toMap(GitSource::name, GitSource::ref, (one, _) -> one, TreeMap::new));
  }

  /** Throws for what is not the name of a ref. */
  void preview(String source, String ref) {
    Map<String, String> refs = previews();
    refs.put(source, ref.strip());
    fleet.preview(refs);
  }

  void endPreview() {
    fleet.preview(Map.of());
  }

  /** Each command that waits, with the names of the stacks that want it. */
  Map<SourceCommand, Set<String>> awaiting() {
    Map<SourceCommand, Set<String>> awaiting = new LinkedHashMap<>();
    for (StackReport stack : fleet.stacks()) {
      stack
          .details()
          .awaiting()
          .forEach(command ->
              awaiting.computeIfAbsent(command, _ -> new TreeSet<>()).add(stack.id().name()));
    }
    return awaiting;
  }

  void approvals(Consumer<List<Approvals.Approval>> show, Consumer<DriftlineException> failed) {
    threads.run(() -> new Approvals(computer).all(), show, failed);
  }

  void approve(Collection<SourceCommand> commands, Consumer<DriftlineException> failed) {
    change(() -> commands.forEach(new Approvals(computer)::approve), failed);
  }

  void revoke(Collection<SourceCommand> commands, Consumer<DriftlineException> failed) {
    change(() -> commands.forEach(new Approvals(computer)::revoke), failed);
  }

  Optional<StackReport> report(StackId stack) {
    return fleet.stacks().stream().filter(report -> report.id().equals(stack)).findFirst();
  }

  Optional<Path> overlay(StackId stack) {
    return fleet
        .declaredStacks()
        .filter(config -> config.id().equals(stack))
        .flatMap(config -> Stream.ofNullable(config.source().overlay()))
        .findFirst();
  }

  void draftEnvFile(StackId stack, Consumer<EnvDraft> show, Consumer<DriftlineException> failed) {
    Optional.ofNullable(fleet.fleet().getValue())
        .ifPresent(open -> threads.run(() -> open.draftEnvFile(stack), show, failed));
  }

  /** {@code folder} becomes the stack's overlay on this host, if it has none. */
  void writeEnvFile(
      StackId stack, EnvDraft draft, String folder, Consumer<DriftlineException> failed) {
    Optional<Path> overlay = overlay(stack);
    fleet
        .workspaceFile()
        .ifPresent(file ->
            change(
                () -> {
                  if (overlay.isEmpty()) {
                    WorkspaceEditor.set(
                        file,
                        List.of("stacks", stack.name(), "overrides", stack.host(), "overlay"),
                        TextNode.valueOf(folder),
                        computer);
                  }
                  draft.write(
                      overlay.orElseGet(() -> computer.resolve(file.resolveSibling("."), folder)));
                },
                failed));
  }

  void change(Runnable work, Consumer<DriftlineException> failed) {
    threads.run(
        () -> {
          work.run();
          return true;
        },
        _ -> fleet.refresh(),
        failed);
  }

  private boolean isBusy() {
    return fleet.reading().getValue() || fleet.pinned().getValue();
  }

  private boolean isBehind(StackConfig stack, Map<String, String> commits) {
    GitSource git = stack.source().git();
    boolean read =
        fleet.hosts().getValue().stream()
            .anyMatch(host -> host.name().equals(stack.id().host()) && host.error().isEmpty());
    String shown =
        report(stack.id())
            .map(report -> report.details().revision())
            .filter(revision -> revision.state() != Revision.State.STALE)
            .map(revision -> revision.commit().id())
            .orElse("");
    return git != null && read && !shown.equals(commits.getOrDefault(git.name(), shown));
  }

  /** Empty when the fetch failed. */
  private static String current(GitSource source) {
    try {
      Checkout checkout = source.checkout();
      return checkout.fetch().failure() == null ? checkout.commit().id() : "";
    } catch (DriftlineException e) {
      return "";
    }
  }

  private Stream<GitSource> gitSources() {
    return fleet
        .declaredStacks()
        .flatMap(stack -> Stream.ofNullable(stack.source().git()))
        .distinct();
  }
}
