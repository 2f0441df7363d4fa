package dev.driftline.app.cli.watch;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.ScopeOptions;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.demo.DemoTimeline;
import dev.driftline.base.DriftlineException;
import dev.driftline.feature.export.TimelineCsv;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.EventJson;
import dev.driftline.feature.timeline.Timeline;
import dev.driftline.fleet.scan.Scope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code driftline timeline}. */
@Command(
    name = "timeline",
    description = "List the recorded changes and syncs, the newest first.",
    footer = {
      "%nExamples:",
      "  driftline timeline shop",
      "  driftline timeline --host edge --format json"
    })
public final class TimelineCommand extends Subcommand {
  private static final int SCREENFUL = 50;

  private enum Format {
    TEXT,
    JSON,
    CSV
  }

  @Mixin private final ScopeOptions options = new ScopeOptions();

  @Parameters(paramLabel = "STACK", description = "Default: all stacks, retired ones included.")
  private List<String> stacks = new ArrayList<>();

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "At most this many; 0 for all. Default: 50 as text, else all.")
  private @Nullable Integer limit;

  @Option(
      names = "--demo",
      description = "List the changes of the recorded fleet that ships with Driftline.")
  private boolean demo;

  @Option(names = "--format", paramLabel = "text|json|csv", description = "Default: text.")
  private Format format = Format.TEXT;

  @Override
  public Integer call() {
    int most = limit != null ? limit : (format == Format.TEXT ? SCREENFUL : 0);
    if (most < 0) {
      throw new DriftlineException("--limit must be 0 or more.");
    }
    Scope scope = options.of(stacks);
    Timeline.Contents all =
        demo || invocation().demo()
            ? DemoTimeline.contents()
            : new Timeline(invocation().computer(), invocation().workspaceFile())
                .read(Instant.now());
    List<Event> found =
        all.events().stream()
            .filter(event -> event.isIn(scope.stacks(), scope.hosts(), scope.services()))
            .toList();
    List<Event> events = most == 0 ? found : found.stream().limit(most).toList();
    switch (format) {
      case JSON -> terminal().json(EventJson.document(events));
      case CSV -> terminal().document(TimelineCsv.of(events));
      case TEXT -> terminal().print(new EventText(terminal().badges()).table(events));
    }
    if (limit == null && events.size() < found.size()) {
      terminal().tell("These are the newest " + SCREENFUL + ". Add --limit 0 for all.");
    }
    return ExitCode.OK;
  }
}
