package dev.driftline.feature.history;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.process.Temporary;
import dev.driftline.desired.workspace.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * An SQLite file in the state folder. Each use is one short transaction on a connection of its own,
 * so that windows and commands can share it. The default journal is kept, as WAL fails on network
 * home folders.
 */
public record Database(StateFolder state, String name, List<String> schema) {
  private static final int VERSION = 1;
  private static final String LIBRARY_FOLDER = "org.sqlite.tmpdir";
  private static final int BUSY_MILLIS = 10_000;

  /** Work within one transaction. */
  public interface Work<T> {
    T run(Connection connection) throws SQLException, IOException;
  }

  /** Gives {@code nothing} where nothing was written yet. Creates no file. */
  public <T> T read(T nothing, Work<T> work) {
    return Files.exists(file())
        ? transact(
            "read",
            "BEGIN",
            connection -> version(connection) == 0 ? nothing : work.run(connection))
        : nothing;
  }

  public <T> T write(Work<T> work) {
    state.touch(name);
    return transact(
        "write",
        "BEGIN IMMEDIATE",
        connection -> {
          if (version(connection) == 0) {
            for (String statement : schema) {
              execute(connection, statement);
            }
            execute(connection, "PRAGMA user_version = " + VERSION);
          }
          return work.run(connection);
        });
  }

  /** Returns how many rows it changed. */
  public static int change(Connection connection, String sql, List<?> values) throws SQLException {
    try (PreparedStatement statement = prepare(connection, sql, values)) {
      return statement.executeUpdate();
    }
  }

  /** Makes a value of the row that a result is at. */
  public interface Row<T> {
    T read(ResultSet row) throws SQLException, IOException;
  }

  public static <T> List<T> select(Connection connection, String sql, List<?> values, Row<T> each)
      throws SQLException, IOException {
    List<T> found = new ArrayList<>();
    try (PreparedStatement query = prepare(connection, sql, values);
        ResultSet rows = query.executeQuery()) {
      while (rows.next()) {
        found.add(each.read(rows));
      }
    }
    return found;
  }

  private static PreparedStatement prepare(Connection connection, String sql, List<?> values)
      throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int i = 0; i < values.size(); i++) {
      statement.setObject(i + 1, values.get(i));
    }
    return statement;
  }

  static long number(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(query)) {
      row.next();
      return row.getLong(1);
    }
  }

  private <T> T transact(String verb, String begin, Work<T> work) {
    unpackLibraryPrivately();
    // As a URI, a folder's name cannot be taken for the driver's options.
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file().toUri())) {
      execute(connection, "PRAGMA busy_timeout = " + BUSY_MILLIS);
      execute(connection, begin);
      T result = work.run(connection);
      execute(connection, "COMMIT");
      return result;
    } catch (SQLException e) {
      throw failure(verb, reason(e), e);
    } catch (IOException | IllegalArgumentException | DateTimeException e) {
      throw failure(
          verb, "an entry in it is damaged. Move the file away to start a new history", e);
    } catch (LinkageError e) {
      throw failure(
          verb, "SQLite's library could not be loaded from the folder for temporary files", e);
    }
  }

  /** Left alone, the driver puts it where anyone can read it, and where a kill leaves it. */
  private static synchronized void unpackLibraryPrivately() {
    try {
      if (System.getProperty(LIBRARY_FOLDER) == null) {
        System.setProperty(LIBRARY_FOLDER, Temporary.folder().toString());
      }
    } catch (IOException expected) {
      // The driver then fails in the same way, and that is reported.
    }
  }

  private long version(Connection connection) throws SQLException {
    long version = number(connection, "PRAGMA user_version");
    if (version > VERSION) {
      throw new DriftlineException(
          "%s has version %d, and this Driftline knows only version %d. Update Driftline."
              .formatted(file(), version, VERSION));
    }
    return version;
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** By SQLite's primary result code. */
  private static String reason(SQLException e) {
    return switch (e.getErrorCode() & 0xff) {
      case 5, 6 -> "another program keeps it locked";
      case 8 -> "it or its folder is read-only";
      case 10 -> "the disk failed or is full";
      case 11, 26 -> "it is damaged. Move it away to start a new history";
      case 13 -> "the disk is full";
      case 14 -> "it cannot be opened";
      default -> Objects.toString(e.getMessage(), "SQLite failed");
    };
  }

  private DriftlineException failure(String verb, String reason, Throwable cause) {
    return new DriftlineException("Cannot %s %s: %s.".formatted(verb, file(), reason), cause);
  }

  private Path file() {
    return state.path().resolve(name);
  }
}
