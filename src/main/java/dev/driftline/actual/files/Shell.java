package dev.driftline.actual.files;

import java.time.Duration;
import java.util.List;

/** A POSIX shell that sees a host's files. */
interface Shell extends AutoCloseable {
  Duration LIMIT = Duration.ofSeconds(20);

  /** The lines that the script printed. Fails with an {@link EngineException}. */
  List<String> run(String script);

  /** For a script that writes. Its text may be long, and shows in no list of processes. */
  default List<String> change(String script) {
    return run(script);
  }

  @Override
  void close();
}
