package dev.driftline.feature.history;

import dev.driftline.actual.engine.Engine;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.StateFolder;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The syncs of one workspace that were made from this computer. Methods throw a {@link
 * DriftlineException} that says what is wrong with the store.
 */
public final class History {
  public static final int ALL = Integer.MAX_VALUE;
  static final String FILE = "history.db";
  private static final List<String> SCHEMA =
      List.of(
          "CREATE TABLE entries (id INTEGER PRIMARY KEY AUTOINCREMENT, workspace TEXT NOT NULL,"
              + " stack TEXT NOT NULL, host TEXT NOT NULL, document TEXT NOT NULL)",
          "CREATE INDEX entries_by_workspace ON entries (workspace)",
          "CREATE TABLE restore_points (name TEXT PRIMARY KEY, document TEXT NOT NULL)");

  private final Database database;
  private final @Nullable Path workspace;
  private final @Nullable HostPoints onHost;

  /** With no workspace file, it lists the entries of every workspace. */
  public History(Computer computer, @Nullable Path workspace) {
    this(new Database(StateFolder.of(computer), FILE, SCHEMA), workspace, null);
  }

  private History(Database database, @Nullable Path workspace, @Nullable HostPoints onHost) {
    this.database = database;
    this.workspace = workspace;
    this.onHost = onHost;
  }

  /** For recording or undoing a change of this stack, whose restore points may be on its host. */
  public History of(StackConfig stack, Engine engine) {
    return stack.source().location().isOnHost()
        ? new History(database, workspace, new HostPoints(engine, stack.project()))
        : this;
  }

  /** The workspace as entries name it: one name, by whichever link it was opened. */
  public String workspace() {
    try {
      return workspace == null ? "" : workspace.toRealPath().toString();
    } catch (IOException e) {
      return String.valueOf(workspace);
    }
  }

  /**
   * Adds an entry, whose own ID is disregarded, and returns the one that it gets. {@code before} is
   * what its earlier state, if any, stands for.
   */
  public long add(Entry entry, @Nullable RestorePoint before) {
    RestorePoint here = unlessKeptOnHost(entry.before(), before);
    return database.write(connection -> {
      keep(connection, entry.before(), here);
      Database.change(
          connection,
          "INSERT INTO entries (workspace, stack, host, document) VALUES (?, ?, ?, ?)",
          List.of(
              entry.start().workspace(),
              entry.stack().name(),
              entry.stack().host(),
              document(entry)));
      return Database.number(connection, "SELECT last_insert_rowid()");
    });
  }

  /**
   * Completes an entry. {@code after} is what its restore point stands for, unless the store has
   * that.
   */
  public void complete(Entry entry, @Nullable RestorePoint after) {
    RestorePoint here = unlessKeptOnHost(entry.after(), after);
    database.write(connection -> {
      keep(connection, entry.after(), here);
      return Database.change(
          connection,
          "UPDATE entries SET document = ? WHERE id = ?",
          List.of(document(entry), entry.id()));
    });
  }

  /** The newest first. An empty set of stacks or hosts means all. */
  public List<Entry> list(Set<String> stacks, Set<String> hosts, int limit) {
    List<Object> values = new ArrayList<>();
    String where = among("stack", stacks, values) + " AND " + among("host", hosts, values);
    return select(where, values, limit);
  }

  public Entry entry(long id) {
    return select("id = ?", List.of(id), 1).stream()
        .findFirst()
        .orElseThrow(
            () -> new DriftlineException("The history of this workspace has no entry " + id + "."));
  }

  /** The state before the latest change, passing over entries that only repeat the latest state. */
  public Optional<Goal.Rollback> previous(StackId stack) {
    List<Entry> entries = list(Set.of(stack.name()), Set.of(stack.host()), ALL);
    for (int at = 0; at < entries.size(); at++) {
      String latest = entries.getFirst().restorePoint();
      Entry entry = entries.get(at);
      Entry older = at + 1 < entries.size() ? entries.get(at + 1) : null;
      if (entry.restorable() && !Objects.equals(entry.restorePoint(), latest)) {
        return Optional.of(Goal.Rollback.to(entry.id()));
      }
      State before = entry.before();
      if (before != null
          && !before.point().equals(latest)
          && (older == null
              || !(before.point().equals(older.restorePoint()) || onlyRetries(entry, older)))) {
        return Optional.of(Goal.Rollback.undoing(entry.id()));
      }
    }
    return Optional.empty();
  }

  /** A second attempt that changed nothing found only what the first one left half done. */
  private static boolean onlyRetries(Entry entry, Entry older) {
    return entry.outcome() == Entry.Outcome.FAILED
        && older.outcome() != Entry.Outcome.SUCCEEDED
        && !entry.changedStack();
  }

  public Optional<RestorePoint> point(State state) {
    return storedPoint(state)
        .or(() -> onHost == null ? Optional.empty() : onHost.get(state.point()));
  }

  private @Nullable RestorePoint unlessKeptOnHost(
      @Nullable State state, @Nullable RestorePoint point) {
    if (onHost == null || state == null || point == null) {
      return point;
    }
    onHost.put(state.point(), point);
    return null;
  }

  private Optional<RestorePoint> storedPoint(State state) {
    List<String> name = List.of(state.point());
    return database.read(
        Optional.empty(),
        connection ->
            Database.select(
                    connection,
                    "SELECT document FROM restore_points WHERE name = ?",
                    name,
                    row -> new RestorePoint(Json.parse(row.getString(1))))
                .stream()
                .findFirst());
  }

  private List<Entry> select(String where, List<?> given, int limit) {
    List<Object> values = new ArrayList<>(given);
    String own = among("workspace", workspace == null ? Set.of() : Set.of(workspace()), values);
    String sql =
        "SELECT id, document FROM entries WHERE %s AND %s ORDER BY id DESC LIMIT ?"
            .formatted(where, own);
    values.add(limit);
    return database.read(
        List.of(),
        connection -> {
          Secrets secrets = new Secrets(new SecretNames(List.of()));
          return Database.select(
              connection,
              sql,
              values,
              row -> EntryJson.read(row.getLong(1), Json.parse(row.getString(2)), secrets));
        });
  }

  private static void keep(
      Connection connection, @Nullable State state, @Nullable RestorePoint point)
      throws SQLException {
    if (state != null && point != null) {
      Database.change(
          connection,
          "INSERT OR IGNORE INTO restore_points VALUES (?, ?)",
          List.of(state.point(), Json.compact(point.json())));
    }
  }

  private static String among(String column, Set<String> wanted, List<Object> values) {
    values.addAll(wanted);
    return wanted.isEmpty() ? "1" : column + " IN (" + "?,".repeat(wanted.size() - 1) + "?)";
  }

  private static String document(Entry entry) {
    return Json.compact(EntryJson.write(entry).without("id"));
  }
}
