package dev.driftline.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class SmallMapTest {
  /** The first two share a hash code. */
  private static final List<String> KEYS = List.of("Aa", "BB", "", "a", "b", "c", "d", "e", "f");

  @Test
  void behavesAsALinkedHashMapUnderAnyChanges() {
    Random random = new Random(8);
    Map<String, Integer> small = new SmallMap<>();
    Map<String, Integer> linked = new LinkedHashMap<>();
    for (int step = 0; step < 5000; step++) {
      String key = KEYS.get(random.nextInt(KEYS.size()));
      int value = random.nextInt(20);
      Function<Map<String, Integer>, Object> change =
          switch (random.nextInt(8)) {
            case 0 -> map -> map.remove(key);
            case 1 -> map -> map.values().removeIf(each -> each % 7 == value);
            case 2 -> map -> map.entrySet().stream().findFirst().map(each -> each.setValue(value));
            case 3 -> map -> map.containsKey(key) + " " + map.get(key);
            default -> map -> map.put(key, value);
          };

      assertThat(change.apply(small)).isEqualTo(change.apply(linked));
      assertThat(small).containsExactlyEntriesOf(linked).hasSameHashCodeAs(linked);
    }
  }
}
