package dev.driftline.app.cli;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.options.FleetOptions;
import dev.driftline.app.cli.options.ScopeOptions;
import dev.driftline.app.cli.options.StackArgument;
import dev.driftline.app.cli.options.Subcommand;
import dev.driftline.app.cli.output.Escapes;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.Line;
import dev.driftline.app.cli.output.Terminal;
import dev.driftline.app.cli.output.Tone;
import dev.driftline.base.Background;
import dev.driftline.base.Json;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.logs.LogLine;
import dev.driftline.fleet.logs.LogListener;
import dev.driftline.fleet.logs.LogQuery;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Gatherers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code driftline logs}. */
@Command(
    name = "logs",
    description =
        "Print a stack's logs from all of its hosts, merged by time, with secrets masked.",
    footer = {
      "%nExamples:",
      "  driftline logs shop --service web --follow",
      "  driftline logs shop --format json | jq -r 'select(.stream == \"stderr\").text'",
      "%nExit codes:%n  0  All logs were read%n  2  A host or a log could not be read, or the input is wrong"
    })
final class LogsCommand extends Subcommand {
  /** New lines wait this long for earlier ones from another host. */
  private static final Duration GATHER = Duration.ofMillis(200);

  @Mixin private final StackArgument stack = new StackArgument();
  @Mixin private final ScopeOptions scope = new ScopeOptions();
  @Mixin private final FormatOption format = new FormatOption();
  @Mixin private final FleetOptions source = new FleetOptions();

  @Option(
      names = {"-f", "--follow"},
      description = "Go on with new lines, through restarts and replacements.")
  private boolean follow;

  @Option(
      names = "--tail",
      paramLabel = "LINES",
      description = "How many earlier lines of each container. Default: 2000.")
  private int tail = LogQuery.USUAL_TAIL;

  @Override
  public Integer call() throws InterruptedException {
    LogQuery query = new LogQuery(scope.of(List.of(stack.name())), "", tail, follow);
    Printer printer = new Printer(terminal(), format.json());
    try (Fleet fleet =
        invocation().warnedOf(source.open(invocation(), invocation()::workspaceOrDefaultEngine))) {
      Future<Boolean> reading =
          Background.start(
              "logs",
              () -> {
                fleet.console().logs(query, printer);
                return true;
              });
      try {
        while (!hasEnded(reading) && !terminal().failed()) {
          printer.printIfCaughtUp();
        }
      } finally {
        reading.cancel(true);
      }
      printer.print();
      return printer.problems.isEmpty() ? ExitCode.OK : ExitCode.UNKNOWN;
    }
  }

  private static boolean hasEnded(Future<Boolean> reading) throws InterruptedException {
    try {
      return reading.get(GATHER.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      return false;
    } catch (ExecutionException e) {
      throw Background.cause(e);
    }
  }

  /**
   * Prints lines in batches, each in the order of their times. A slow reader slows the hosts'
   * streams.
   */
  private static final class Printer implements LogListener {
    private static final long LARGEST_BATCH = 32 << 20;
    private static final int LINE_OVERHEAD = 100;
    private static final DateTimeFormatter TIME =
        DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT)
            .withZone(ZoneId.systemDefault());

    /** With all nine digits, so that the times sort as text. */
    private static final DateTimeFormatter STAMP =
        new DateTimeFormatterBuilder().appendInstant(9).toFormatter(Locale.ROOT);

    private final Terminal terminal;
    private final boolean json;
    private final List<LogLine> batch = new ArrayList<>();
    private final Map<String, String> problems = new ConcurrentHashMap<>();
    private volatile boolean caughtUp;
    private long size;

    Printer(Terminal terminal, boolean json) {
      this.terminal = terminal;
      this.json = json;
    }

    @Override
    public synchronized void line(LogLine line) {
      batch.add(line);
      size += line.text().length() + LINE_OVERHEAD;
      if (size > LARGEST_BATCH) {
        print();
      }
    }

    @Override
    public void caughtUp() {
      caughtUp = true;
    }

    @Override
    public void problem(String source, String why) {
      if (why.isEmpty()) {
        problems.remove(source);
      } else if (!why.equals(problems.put(source, why))) {
        terminal.tell(Escapes.line(source + ": " + why));
      }
    }

    void printIfCaughtUp() {
      if (caughtUp) {
        print();
      }
    }

    synchronized void print() {
      batch.sort(Comparator.comparing(LogLine::time));
      batch.stream()
          .gather(Gatherers.windowFixed(500))
          .forEach(lines ->
              terminal.print(lines.stream().map(line -> json ? json(line) : text(line)).toList()));
      batch.clear();
      size = 0;
    }

    private static Line json(LogLine line) {
      return Line.of(
          Json.compact(
              Json.object()
                  .put("at", STAMP.format(line.time()))
                  .put("host", line.source().host())
                  .put("service", line.source().service())
                  .put("container", line.source().container())
                  .put("stream", line.error() ? "stderr" : "stdout")
                  .put("text", line.text())));
    }

    private static Line text(LogLine line) {
      return Line.of(Tone.QUIET, TIME.format(line.time()) + " ")
          .plus(Tone.ACCENT, line.source().host() + "/" + line.source().container())
          .plus(line.error() ? Tone.BAD : Tone.QUIET, line.error() ? " ! " : " | ")
          .plus(line.text().replace("\t", "    "));
    }
  }
}
