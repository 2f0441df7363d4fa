package dev.driftline.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds a sync at the changing request whose path has some text. All others pass. */
public final class Stall implements EngineProxy.Rule {
  private final String text;
  private final CountDownLatch started = new CountDownLatch(1);
  private final CountDownLatch ended = new CountDownLatch(1);

  public Stall(String text) {
    this.text = text;
  }

  public void awaitStart() throws InterruptedException {
    assertThat(started.await(2, TimeUnit.MINUTES)).as("a request with " + text + " comes").isTrue();
  }

  public void end() {
    ended.countDown();
  }

  @Override
  public void apply(EngineProxy.Exchange exchange) throws Exception {
    if (exchange.changes() && exchange.path().contains(text)) {
      started.countDown();
      ended.await();
    }
    exchange.pass();
  }
}
