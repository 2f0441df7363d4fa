package dev.driftline.feature.timeline;

import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import dev.driftline.base.Lists;
import dev.driftline.desired.workspace.StateFolder;
import dev.driftline.feature.history.Database;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.history.History;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One workspace's events, and what its watchers share: each stack's last state, the times at which
 * someone watched, and the alerts that have yet to be sent. A window and {@code watch} can so run
 * side by side, and record and send each change once. Methods throw a {@link DriftlineException}
 * that says what is wrong with the store.
 */
public final class Timeline {
  /** Of all workspaces together. */
  static final int MOST_EVENTS = 20_000;

  /** A watcher that has not said for this long that it still runs has stopped. */
  public static final Duration SILENCE = Duration.ofSeconds(90);

  /** Opening an edited workspace again takes a moment, which is no gap. */
  private static final Duration SHORTEST_GAP = Duration.ofSeconds(3);

  private static final String EVERYTHING = "";
  private static final List<String> SCHEMA =
      List.of(
          "CREATE TABLE events (id INTEGER PRIMARY KEY AUTOINCREMENT, workspace TEXT NOT NULL, document TEXT NOT NULL)",
          "CREATE TABLE states (workspace TEXT NOT NULL, host TEXT NOT NULL, stack TEXT NOT NULL,"
              + " document TEXT NOT NULL, PRIMARY KEY (workspace, host, stack))",
          "CREATE TABLE watchers (name TEXT PRIMARY KEY, workspace TEXT NOT NULL, scope TEXT NOT NULL,"
              + " heard INTEGER NOT NULL, expires INTEGER NOT NULL)",
          Outbox.TABLE);

  private final Database database;
  private final History history;
  private final String workspace;

  /** An event with its place in the store, which counts up. */
  public record Stored(long id, Event event) {}

  /** A stack's stored state, from {@code before} to {@code after}. Null is none. */
  public record Update(String stack, @Nullable String before, @Nullable String after) {}

  /** The events with the history's entries among them, the newest first, and those entries. */
  public record Contents(List<Event> events, List<Entry> entries) {
    public static Contents of(List<Event> recorded, List<Entry> entries) {
      return new Contents(
          Stream.concat(entries.reversed().stream().map(Event::of), recorded.stream())
              .sorted(Comparator.comparing(Event::at))
              .toList()
              .reversed(),
          entries);
    }
  }

  public Timeline(Computer computer, @Nullable Path workspaceFile) {
    this(StateFolder.of(computer), new History(computer, workspaceFile));
  }

  public Timeline(StateFolder folder, History history) {
    this.database = new Database(folder, "timeline.db", SCHEMA);
    this.history = history;
    this.workspace = history.workspace();
  }

  public Outbox outbox() {
    return new Outbox(database, workspace);
  }

  /** The syncs are read where they are, so every entry of an earlier release is among them. */
  public Contents read(Instant now) {
    List<Entry> entries =
        history.list(Set.of(), Set.of(), History.ALL).stream()
            // With no workspace file, the history lists those of every workspace.
            .filter(entry -> entry.start().workspace().equals(workspace))
            .toList();
    List<Event> events = new ArrayList<>(after(0).stream().map(Stored::event).toList());
    database
        .read(Optional.<Instant>empty(), connection -> unwatchedSince(connection, null, now))
        .ifPresent(since -> events.add(Event.unwatched(null, null, since, null)));
    return Contents.of(events, entries);
  }

  /** Oldest first. */
  public List<Stored> after(long id) {
    return database.read(
        List.of(),
        connection ->
            Database.select(
                connection,
                "SELECT id, document FROM events WHERE id > ? AND workspace = ? ORDER BY id",
                List.of(id, workspace),
                row -> new Stored(row.getLong(1), EventJson.read(Json.parse(row.getString(2))))));
  }

  public long lastId() {
    return database.read(
        0L,
        connection ->
            Database.select(
                    connection, "SELECT max(id) FROM events", List.of(), row -> row.getLong(1))
                .getFirst());
  }

  /** By stack. */
  public Map<String, String> states(String host) {
    return database.read(Map.of(), connection -> states(connection, host));
  }

  /**
   * Stores the states and their events, and queues the alerts for these receivers. Returns false,
   * with nothing written, if another watcher has changed one of the states first.
   */
  public boolean record(
      String host,
      List<Update> updates,
      List<Event> events,
      List<Event> alerts,
      Set<String> receivers) {
    return database.write(connection -> {
      Map<String, String> stored = states(connection, host);
      if (!updates.stream()
          .allMatch(update -> Objects.equals(stored.get(update.stack()), update.before()))) {
        return false;
      }
      for (Update update : updates) {
        List<String> key = List.of(workspace, host, update.stack());
        if (update.after() == null) {
          Database.change(
              connection, "DELETE FROM states WHERE workspace = ? AND host = ? AND stack = ?", key);
        } else {
          Database.change(
              connection,
              "REPLACE INTO states VALUES (?, ?, ?, ?)",
              Lists.concat(key, List.of(update.after())));
        }
      }
      add(connection, events);
      outbox().add(connection, alerts, receivers);
      return true;
    });
  }

  /**
   * Notes that a watcher runs, or that it ends now. If nobody has watched these stacks and hosts
   * for a while, that period is recorded first. Empty sets mean all.
   */
  public void watching(
      String watcher, Set<String> stacks, Set<String> hosts, Instant now, boolean ending) {
    String scope =
        stacks.isEmpty() && hosts.isEmpty()
            ? EVERYTHING
            : new TreeSet<>(stacks) + " " + new TreeSet<>(hosts);
    database.write(connection -> {
      Instant since = unwatchedSince(connection, scope, now).orElse(null);
      if (since != null) {
        List<Event> periods = new ArrayList<>();
        for (String stack : stacks.isEmpty() ? Set.of(EVERYTHING) : stacks) {
          for (String host : hosts.isEmpty() ? Set.of(EVERYTHING) : hosts) {
            periods.add(
                Event.unwatched(
                    stack.isEmpty() ? null : stack, host.isEmpty() ? null : host, since, now));
          }
        }
        add(connection, periods);
      }
      Database.change(
          connection,
          "DELETE FROM watchers WHERE workspace = ? AND scope = ? AND expires < ?",
          List.of(workspace, scope, now.toEpochMilli()));
      return Database.change(
          connection,
          "REPLACE INTO watchers VALUES (?, ?, ?, ?, ?)",
          List.of(
              watcher,
              workspace,
              scope,
              now.toEpochMilli(),
              now.plus(ending ? SHORTEST_GAP : SILENCE).toEpochMilli()));
    });
  }

  /** Empty while someone watches the scope, and if nobody ever has. A null scope is any. */
  private Optional<Instant> unwatchedSince(
      Connection connection, @Nullable String scope, Instant now) throws SQLException, IOException {
    return Database.select(
            connection,
            "SELECT max(heard) FROM watchers WHERE workspace = ? AND (? OR scope IN ('', ?)) GROUP BY workspace HAVING max(expires) < ?",
            List.of(workspace, scope == null, Objects.toString(scope, ""), now.toEpochMilli()),
            row -> Instant.ofEpochMilli(row.getLong(1)))
        .stream()
        .findFirst();
  }

  private Map<String, String> states(Connection connection, String host)
      throws SQLException, IOException {
    return Database.select(
            connection,
            "SELECT stack, document FROM states WHERE workspace = ? AND host = ?",
            List.of(workspace, host),
            row -> Map.entry(row.getString(1), row.getString(2)))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private void add(Connection connection, List<Event> events) throws SQLException {
    for (Event event : events) {
      Database.change(
          connection,
          "INSERT INTO events (workspace, document) VALUES (?, ?)",
          List.of(workspace, Json.compact(EventJson.write(event))));
    }
    Database.change(
        connection,
        "DELETE FROM events WHERE id <= (SELECT max(id) FROM events) - ?",
        List.of(MOST_EVENTS));
  }
}
