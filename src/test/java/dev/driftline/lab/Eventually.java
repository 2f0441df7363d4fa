package dev.driftline.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.BooleanSupplier;

public final class Eventually {
  private Eventually() {}

  public static void holds(String what, BooleanSupplier condition) throws InterruptedException {
    for (int tries = 0; !condition.getAsBoolean(); tries++) {
      assertThat(tries).as("tries until " + what).isLessThan(3000);
      Thread.sleep(20);
    }
  }
}
