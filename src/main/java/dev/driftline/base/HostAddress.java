package dev.driftline.base;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How the workspace says that a host is reached. */
public sealed interface HostAddress {
  /** What the window and messages call this address. */
  String display();

  /** A {@code unix}, {@code npipe}, {@code ssh} or {@code tcp} URL, with a folder of PEM files. */
  record Url(String url, @Nullable Path tls) implements HostAddress {
    @Override
    public String display() {
      return url;
    }
  }

  record Context(String name) implements HostAddress {
    @Override
    public String display() {
      return "context " + name;
    }
  }

  /** The engine that a bare {@code docker} command would use on this computer. */
  record DockerDefault() implements HostAddress {
    @Override
    public String display() {
      return "Docker's default engine";
    }
  }
}
