package dev.driftline.bench;

import dev.driftline.lab.LocalServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Passes connections on to an engine, with each byte late by half a round trip each way. */
record Distance(Path engine, Duration roundTrip) implements LocalServer.Handler {
  @Override
  public void serve(InputStream in, OutputStream out) throws IOException {
    try (SocketChannel far = SocketChannel.open(UnixDomainSocketAddress.of(engine))) {
      Thread.ofPlatform().daemon().start(() -> carry(Channels.newInputStream(far), out));
      carry(in, Channels.newOutputStream(far));
    }
  }

  private void carry(InputStream from, OutputStream to) {
    byte[] buffer = new byte[1 << 16];
    try (ScheduledExecutorService line = Executors.newSingleThreadScheduledExecutor()) {
      for (int length = from.read(buffer); length > 0; length = from.read(buffer)) {
        byte[] bytes = Arrays.copyOf(buffer, length);
        var _ =
            line.schedule(
                () -> {
                  to.write(bytes);
                  return true;
                },
                roundTrip.toNanos() / 2,
                TimeUnit.NANOSECONDS);
      }
    } catch (IOException e) {
      // The other direction has ended the connection.
    }
  }
}
