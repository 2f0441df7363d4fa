package dev.driftline.fleet.scan;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.files.HostFiles;
import dev.driftline.actual.read.HostReader;
import dev.driftline.actual.read.RecordedHost;
import dev.driftline.actual.read.RememberingReader;
import dev.driftline.actual.read.TimedReader;
import java.time.Instant;
import java.util.List;

/** One host of a fleet: live, or as a snapshot has it. */
public sealed interface Host {
  String name();

  String address();

  HostReader reader();

  Instant readAt();

  List<String> warnings();

  record Live(String name, String address, Engine engine, HostFiles files) implements Host {
    @Override
    public HostReader reader() {
      return new TimedReader(name, new RememberingReader(engine, files));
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

  record Recorded(RecordedHost reader) implements Host {
    @Override
    public String name() {
      return reader.name();
    }

    @Override
    public String address() {
      return reader.address();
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
