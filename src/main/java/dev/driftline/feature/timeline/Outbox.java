package dev.driftline.feature.timeline;

import dev.driftline.base.Json;
import dev.driftline.feature.history.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The alerts that have yet to reach their receivers, in order. It is stored, so that they outlast a
 * restart, and are sent by whichever watcher knows a receiver's address.
 */
public record Outbox(Database database, String workspace) {
  static final String TABLE =
      "CREATE TABLE outbox (id INTEGER PRIMARY KEY AUTOINCREMENT, workspace TEXT NOT NULL, receiver TEXT NOT NULL,"
          + " queued INTEGER NOT NULL, due INTEGER NOT NULL, tries INTEGER NOT NULL, document TEXT NOT NULL)";

  private static final int MOST = 1000;
  private static final Duration OLDEST = Duration.ofDays(1);

  /**
   * One alert for one receiver.
   *
   * @param tries how often it was sent before
   */
  public record Item(long id, Instant due, int tries, Event alert) {}

  void add(Connection connection, List<Event> alerts, Set<String> receivers) throws SQLException {
    long now = Instant.now().toEpochMilli();
    for (Event alert : alerts) {
      for (String receiver : receivers) {
        Database.change(
            connection,
            "INSERT INTO outbox (workspace, receiver, queued, due, tries, document) VALUES (?, ?, ?, 0, 0, ?)",
            List.of(workspace, receiver, now, Json.compact(EventJson.write(alert))));
      }
    }
    Database.change(
        connection,
        "DELETE FROM outbox WHERE queued < ? OR id NOT IN (SELECT id FROM outbox ORDER BY id DESC LIMIT ?)",
        List.of(now - OLDEST.toMillis(), MOST));
  }

  /** The oldest {@code wanted} one that is not too old to send. */
  public Optional<Item> next(String receiver, Predicate<Event> wanted) {
    return database.read(
        Optional.empty(),
        connection ->
            Database.select(
                    connection,
                    "SELECT id, due, tries, document FROM outbox WHERE workspace = ? AND receiver = ? AND queued >= ? ORDER BY id",
                    List.of(workspace, receiver, Instant.now().minus(OLDEST).toEpochMilli()),
                    row ->
                        new Item(
                            row.getLong(1),
                            Instant.ofEpochMilli(row.getLong(2)),
                            row.getInt(3),
                            EventJson.read(Json.parse(row.getString(4)))))
                .stream()
                .filter(item -> wanted.test(item.alert()))
                .findFirst());
  }

  /** Counts a try, and keeps other watchers off it until then. False if one of them was quicker. */
  public boolean claim(Item item, Instant until) {
    return change(
        "UPDATE outbox SET tries = tries + 1, due = ? WHERE id = ? AND tries = ?",
        until.toEpochMilli(),
        item.id(),
        item.tries());
  }

  public void postpone(Item item, Instant until) {
    change("UPDATE outbox SET due = ? WHERE id = ?", until.toEpochMilli(), item.id());
  }

  public void remove(Item item) {
    change("DELETE FROM outbox WHERE id = ?", item.id());
  }

  private boolean change(String sql, Object... values) {
    return database.write(connection -> Database.change(connection, sql, List.of(values))) > 0;
  }
}
