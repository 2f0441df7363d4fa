package dev.driftline.lab;

import dev.driftline.base.Computer;
import java.io.IOException;

/**
 * A proxy through which a test reaches one of the lab's registries, which lie on a network of their
 * own. It leads nowhere else, whatever it is asked for.
 */
public final class RegistryProxy implements AutoCloseable {
  private final LocalServer server;

  public RegistryProxy(String registry) throws IOException {
    server =
        LocalServer.tcp(
            LocalServer.through(Lab.get().inside() + " busybox nc " + registry.replace(':', ' ')));
  }

  public Computer on(Computer computer) throws IOException {
    return on(computer, server);
  }

  public static Computer on(Computer computer, LocalServer proxy) throws IOException {
    String address = proxy.url().replace("tcp://", "http://");
    return computer.with("http_proxy", address).with("https_proxy", address);
  }

  /**
   * A script that pushes {@code lab/app} of a version under a name, with a Dockerfile instruction,
   * and leaves no tag behind.
   */
  public static String publish(int version, String name, String change) {
    return "made=$(docker create lab/app:%d); docker commit -c '%s' $made %s; docker rm -v $made; docker push -q %3$s; docker rmi %3$s\n"
        .formatted(version, change, name);
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
