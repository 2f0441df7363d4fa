package dev.driftline.fleet;

import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.StackReport;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineProxy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.regex.Pattern;

/** A test's stack, with a proxy in the place of its host. */
public final class Proxied {
  private static final Pattern TIME =
      Pattern.compile("2\\d{3}-\\d\\d-\\d\\dT[\\d:.]+(Z|[+-][\\d:]+)");

  private Proxied() {}

  public static Fleet fleet(TestStack stack, EngineProxy proxy) {
    try {
      Path file = stack.workspaceFile();
      Files.writeString(file, Files.readString(file).replace(stack.lab.url("h1"), proxy.url()));
      return Fleets.live(Workspaces.read(file, stack.computer()), stack.computer());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static StackReport status(TestStack stack, EngineProxy proxy) {
    try (Fleet fleet = fleet(stack, proxy)) {
      return fleet.read(stack.scope()).stacks().getFirst();
    }
  }

  public static SyncOutcome sync(TestStack stack, EngineProxy proxy) {
    try (Fleet fleet = fleet(stack, proxy)) {
      return fleet.apply(
          fleet.plan(stack.scope(), PlanOptions.SYNC).getFirst(), new RecordingListener());
    }
  }

  /** Moves every time in the engine's JSON, as a wrong clock on the host would. */
  public static EngineProxy.Rule clockAhead(Duration skew) {
    return exchange -> {
      if (exchange.changes() || exchange.path().matches("/_ping|.*/(archive|logs|events)\\?.*")) {
        exchange.pass();
        return;
      }
      EngineProxy.Reply reply = exchange.fetch();
      exchange.answer(
          reply.status(),
          TIME.matcher(reply.body())
              .replaceAll(
                  time -> OffsetDateTime.parse(time.group()).plus(skew).toInstant().toString()));
    };
  }
}
