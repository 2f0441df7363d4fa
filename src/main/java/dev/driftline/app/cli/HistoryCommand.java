package dev.driftline.app.cli;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.HistoryText;
import dev.driftline.base.DriftlineException;
import dev.driftline.feature.export.HistoryCsv;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.history.EntryJson;
import dev.driftline.feature.history.History;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code driftline history}. */
@Command(
    name = "history",
    description = "List the syncs that were made from this computer, the newest first.",
    footer = {
      "%nExamples:",
      "  driftline history shop",
      "  driftline history --entry 12",
      "  driftline history --format csv > history.csv"
    })
final class HistoryCommand extends Subcommand {
  private static final int SCREENFUL = 20;

  private enum Format {
    TEXT,
    JSON,
    CSV
  }

  @Parameters(paramLabel = "STACK", description = "Default: all stacks, retired ones included.")
  private Set<String> stacks = new LinkedHashSet<>();

  @Option(names = "--host", paramLabel = "HOST", description = "Only this host. Repeatable.")
  private Set<String> hosts = new LinkedHashSet<>();

  @Option(names = "--entry", paramLabel = "ID", description = "Show this entry in full.")
  private @Nullable Long id;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "At most this many; 0 for all. Default: 20 as text, else all.")
  private @Nullable Integer limit;

  @Option(names = "--all-workspaces", description = "Include the entries of every workspace.")
  private boolean everywhere;

  @Option(names = "--format", paramLabel = "text|json|csv", description = "Default: text.")
  private Format format = Format.TEXT;

  @Override
  public Integer call() {
    List<Entry> entries = entries();
    switch (format) {
      case JSON -> terminal().json(EntryJson.document(entries));
      case CSV -> terminal().document(HistoryCsv.of(entries));
      case TEXT -> {
        HistoryText text = new HistoryText(terminal().badges());
        terminal().print(id == null ? text.list(entries) : text.entry(entries.getFirst()));
        if (limit == null && entries.size() == SCREENFUL) {
          terminal().tell("These are the newest " + SCREENFUL + ". Add --limit 0 for all.");
        }
      }
    }
    return ExitCode.OK;
  }

  private List<Entry> entries() {
    int most = limit != null ? limit : (format == Format.TEXT ? SCREENFUL : 0);
    if (most < 0) {
      throw new DriftlineException("--limit must be 0 or more.");
    }
    History history =
        new History(invocation().computer(), everywhere ? null : invocation().workspaceFile());
    return id != null
        ? List.of(history.entry(id))
        : history.list(stacks, hosts, most == 0 ? History.ALL : most);
  }
}
