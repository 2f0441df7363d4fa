package dev.driftline.fleet.scan;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineReads;
import dev.driftline.actual.files.FileAccess;
import dev.driftline.actual.files.HostFiles;
import dev.driftline.actual.read.HostReader;
import dev.driftline.actual.read.RecordedHost;
import dev.driftline.actual.read.RememberingReader;
import dev.driftline.actual.read.TimedReader;
import dev.driftline.base.DriftlineException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One host of a fleet: live, or as a snapshot has it. */
public sealed interface Host {
  String name();

  String address();

  HostReader reader();

  /** For the stacks whose files lie on it. */
  FileAccess stackFiles();

  /** A snapshot holds none, so its projects stay unmanaged. */
  default boolean hasStackFiles() {
    return !stackFiles().equals(Recorded.NO_FILES);
  }

  /** For logs and measurements. Throws for a snapshot. */
  EngineReads activity();

  Instant readAt();

  List<String> warnings();

  record Live(String name, String address, Engine engine, HostFiles files) implements Host {
    @Override
    public HostReader reader() {
      return new TimedReader(name, new RememberingReader(engine, files));
    }

    @Override
    public FileAccess stackFiles() {
      return files.ofStacks();
    }

    @Override
    public EngineReads activity() {
      return engine::stream;
    }

    @Override
    public Instant readAt() {
      return Instant.now();
    }

    @Override
    public List<String> warnings() {
      return engine.warnings();
    }
  }

  record Recorded(RecordedHost reader, FileAccess stackFiles) implements Host {
    public static final FileAccess NO_FILES = FileAccess.none("it is not in the snapshot");

    public Recorded(RecordedHost reader) {
      this(reader, NO_FILES);
    }

    @Override
    public String name() {
      return reader.name();
    }

    @Override
    public String address() {
      return reader.address();
    }

    @Override
    public EngineReads activity() {
      return Optional.ofNullable(reader.activity())
          .orElseThrow(
              () -> new DriftlineException("A snapshot holds no logs and no measurements."));
    }

    @Override
    public Instant readAt() {
      return reader.readAt();
    }

    @Override
    public List<String> warnings() {
      return List.of();
    }
  }
}
