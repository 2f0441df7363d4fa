package dev.driftline.app.cli.watch;

import dev.driftline.actual.watch.FileWatch;
import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.ScopeOptions;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.Escapes;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.base.Amounts;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.desired.git.Checkout;
import dev.driftline.desired.git.GitSource;
import dev.driftline.desired.workspace.SourceAccess;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.report.Report;
import dev.driftline.feature.alerts.Sender;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.EventJson;
import dev.driftline.fleet.scan.Selection;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code driftline watch}. */
@Command(
    name = "watch",
    description = "Keep running, record each change, and send alerts to the workspace's notify.",
    footer = {
      "%nExamples:",
      "  driftline watch",
      "  driftline watch shop --format json",
      "  driftline watch --test"
    })
public final class WatchCommand extends Subcommand {
  private static final Duration FETCH_EVERY = Duration.ofSeconds(20);
  private static final Duration READ_ALL_EVERY = Duration.ofMinutes(5);

  @Mixin private final ScopeOptions options = new ScopeOptions();
  @Mixin private final FormatOption format = new FormatOption();

  @Parameters(paramLabel = "STACK", description = "Default: all stacks.")
  private List<String> stacks = new ArrayList<>();

  @Option(
      names = "--test",
      description = "Send a test to each receiver, and end. Exits 1 if one fails.")
  private boolean test;

  @Override
  public Integer call() {
    SourceAccess access = invocation().access();
    if (!access.previews().isEmpty()) {
      throw new DriftlineException("--ref only previews, with status, diff or plan.");
    }
    Path file = invocation().workspaceFile();
    Semaphore edited = new Semaphore(0);
    try (FileWatch files = FileWatch.start(_ -> edited.release())) {
      files.add(file, "workspace");
      Supplier<Workspace> read = () -> Workspaces.read(file, invocation().computer(), access);
      Workspace workspace = read.get();
      // A watch that starts with an unset variable would look well, and tell nobody.
      List<Sender> senders =
          workspace.receivers().stream()
              .map(each -> new Sender(each, invocation().computer()))
              .toList();
      return test ? test(senders) : watch(workspace, read, access, edited);
    } catch (InterruptedException stopped) {
      return ExitCode.OK;
    }
  }

  private int test(List<Sender> senders) {
    if (senders.isEmpty()) {
      throw new DriftlineException("The workspace has no receiver. List one under notify.");
    }
    int code = ExitCode.OK;
    for (Sender sender : senders) {
      try {
        sender.sendTest();
        tell(sender.receiver() + ": the test arrived.");
      } catch (DriftlineException e) {
        tell(sender.receiver() + ": " + e.getMessage());
        code = ExitCode.DRIFT;
      }
    }
    return code;
  }

  private int watch(
      Workspace first, Supplier<Workspace> read, SourceAccess access, Semaphore edited)
      throws InterruptedException {
    Watch watch = open(first);
    try {
      start(watch);
      List<String> commits = commits(first);
      String fault = "";
      long wholeAt = System.nanoTime();
      while (true) {
        boolean saved = edited.tryAcquire(FETCH_EVERY.toMillis(), TimeUnit.MILLISECONDS);
        boolean old = System.nanoTime() - wholeAt > READ_ALL_EVERY.toNanos();
        if (!saved && !old && commits.isEmpty()) {
          continue;
        }
        access.repositories().expire();
        List<String> fetched = commits(watch.workspace());
        boolean stale = old || !fetched.equals(commits);
        if (!stale && !saved) {
          continue;
        }
        wholeAt = System.nanoTime();
        commits = fetched;
        try {
          watch.readAll();
          Workspace now = read.get();
          if (!now.equals(watch.workspace())) {
            var _ = new Selection(now, options.of(stacks)); // throws while the old watch still runs
            watch.close();
            watch = open(now);
            commits = commits(now);
            start(watch);
          }
          fault = "";
        } catch (DriftlineException e) {
          if (!fault.equals(e.getMessage())) {
            tell(e.getMessage() + " The watch goes on.");
          }
          fault = e.getMessage();
        }
      }
    } finally {
      watch.close();
    }
  }

  private Watch open(Workspace workspace) {
    return new Watch(invocation().live(workspace), options.of(stacks), this::print, this::tell);
  }

  private void start(Watch watch) {
    Report report = watch.start(invocation().computer());
    tell(
        "Watching %s on %s. Alerts go to %s."
            .formatted(
                Amounts.count(
                    report.stacks().stream().filter(stack -> stack.source() != null).count(),
                    "stack"),
                Amounts.count(report.hosts().size(), "host"),
                Amounts.count(watch.workspace().receivers().size(), "receiver")));
  }

  /** Fetches the git sources of the watched stacks. */
  private List<String> commits(Workspace workspace) {
    Selection selection = new Selection(workspace, options.of(stacks));
    List<GitSource> sources =
        selection.hosts().stream()
            .flatMap(host -> selection.stacksOn(host).stream())
            .flatMap(stack -> Stream.ofNullable(stack.source().git()))
            .distinct()
            .toList();
    sources.forEach(GitSource::prefetch);
    return sources.stream().map(WatchCommand::commit).toList();
  }

  private static String commit(GitSource source) {
    try {
      Checkout checkout = source.checkout();
      return checkout.fetch().failure() == null ? checkout.commit().id() : "";
    } catch (DriftlineException e) {
      return ""; // the read says why
    }
  }

  private void print(List<Event> events) {
    if (format.json()) {
      events.forEach(event -> terminal().document(Json.compact(EventJson.write(event))));
    } else {
      terminal().print(events.stream().map(new EventText(terminal().badges())::line).toList());
    }
  }

  private void tell(String text) {
    terminal().tell(Escapes.line(text));
  }
}
