package dev.driftline.actual.distribution;

import dev.driftline.base.Computer;
import dev.driftline.base.ImageReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Real registries. Each gets one session, which all of its repositories share. */
public final class HttpRegistries implements Registries {
  private record Key(String domain, boolean insecure) {}

  private final Computer computer;
  private final Map<Key, Session> sessions = new ConcurrentHashMap<>();

  public HttpRegistries(Computer computer) {
    this.computer = computer;
  }

  @Override
  public ImageRepository repository(ImageReference image, boolean insecure) {
    return new HttpRepository(
        sessions.computeIfAbsent(
            new Key(image.domain(), insecure),
            _ -> new Session(image.domain(), insecure, computer)),
        image);
  }

  @Override
  public void close() {
    sessions.values().forEach(Session::close);
  }

  /** Whether a registry's name, with or without its port, means the machine that uses it. */
  public static boolean isLoopback(String domain) {
    return domain.matches("(localhost|127(\\.\\d+){3}|\\[::1])(:\\d+)?");
  }
}
