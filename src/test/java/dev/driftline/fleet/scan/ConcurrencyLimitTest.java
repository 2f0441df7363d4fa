package dev.driftline.fleet.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Background;
import dev.driftline.lab.Eventually;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConcurrencyLimitTest {
  @Test
  void hostsThatWaitHoldUpNoOtherWhileWorkGetsOn() throws Exception {
    int hosts = Runtime.getRuntime().availableProcessors() + 1;
    ConcurrencyLimit limit = ConcurrencyLimit.TO_COMPUTE;
    AtomicInteger waiting = new AtomicInteger();
    CompletableFuture<String> answer = new CompletableFuture<>();
    List<Future<String>> scans =
        Stream.generate(() ->
                Background.start(
                    "scan",
                    () ->
                        limit.take(() ->
                            limit.releasedFor(() -> {
                              waiting.incrementAndGet();
                              return answer.join();
                            }))))
            .limit(hosts)
            .toList();

    try {
      Eventually.holds(
          "every host has asked",
          () -> {
            ConcurrencyLimit.TO_HOLD_STACKS.forEach(
                List.of(1), _ -> {}); // so that none counts as stalled
            return waiting.get() == hosts;
          });
    } finally {
      answer.complete("read");
    }

    for (Future<String> scan : scans) {
      assertThat(scan.get()).isEqualTo("read");
    }
  }
}
