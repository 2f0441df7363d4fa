package dev.driftline.actual.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.Channels;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class PipeTransportTest {
  /** The pipe's streams are those of an asynchronous channel, which a socket has on any system. */
  @Test
  void callsThatTimeOutLeaveTheirConnectionsFree() throws Exception {
    ApiCall call = ApiCall.get(ApiPath.of("/info")).within(Duration.ofSeconds(3));
    CountDownLatch ended = new CountDownLatch(1);
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        AsynchronousSocketChannel pipe = AsynchronousSocketChannel.open();
        Workers workers = new Workers()) {
      pipe.connect(silent.getLocalSocketAddress()).get();
      Wire wire =
          PipeTransport.wire(Channels.newInputStream(pipe), Channels.newOutputStream(pipe), pipe);

      assertThatThrownBy(() ->
              workers.run(
                  call,
                  () -> {
                    try {
                      return wire.send("", call);
                    } finally {
                      ended.countDown();
                    }
                  }))
          .hasMessageContaining("timed out");

      assertThat(ended.await(10, TimeUnit.SECONDS)).isTrue();
      assertThat(pipe.isOpen()).isFalse();
    }
  }
}
