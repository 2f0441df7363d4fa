package dev.driftline.base;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A map in insertion order at a quarter of a {@code LinkedHashMap}'s size. It searches its entries
 * one by one, so it suits only a few dozen.
 */
final class SmallMap<V> extends AbstractMap<String, V> {
  private static final Object[] NONE = {};
  private static final int[] NO_HASHES = {};

  /** Keys and values in turn. */
  private Object[] slots = NONE;

  /** Those of the keys, so that a search need not visit each. */
  private int[] hashes = NO_HASHES;

  private int used;

  @Override
  public int size() {
    return used / 2;
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return find(key) >= 0;
  }

  @Override
  public @Nullable V get(@Nullable Object key) {
    int at = find(key);
    return at < 0 ? null : valueAt(at);
  }

  @Override
  public @Nullable V put(String key, V value) {
    int at = find(key);
    if (at >= 0) {
      V old = valueAt(at);
      slots[at + 1] = value;
      return old;
    }
    if (used == slots.length) {
      slots = Arrays.copyOf(slots, Math.max(8, 2 * used));
      hashes = Arrays.copyOf(hashes, slots.length / 2);
    }
    hashes[used / 2] = key.hashCode();
    slots[used++] = key;
    slots[used++] = value;
    return null;
  }

  @Override
  public Set<Entry<String, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return SmallMap.this.size();
      }

      @Override
      public Iterator<Entry<String, V>> iterator() {
        return new Entries();
      }
    };
  }

  private int find(@Nullable Object key) {
    int hash = key instanceof String text ? text.hashCode() : 0;
    int[] known = hashes;
    for (int entry = 0, count = used >> 1; entry < count; entry++) {
      if (known[entry] == hash && slots[2 * entry].equals(key)) {
        return 2 * entry;
      }
    }
    return -1;
  }

  @SuppressWarnings("unchecked") // only put fills the odd slots
  private V valueAt(int at) {
    return (V) slots[at + 1];
  }

  private final class Entries implements Iterator<Entry<String, V>> {
    private int next;

    @Override
    public boolean hasNext() {
      return next < used;
    }

    @Override
    public Entry<String, V> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      next += 2;
      return new SimpleEntry<>((String) slots[next - 2], valueAt(next - 2)) {
        @Override
        public V setValue(V value) {
          put(getKey(), value);
          return super.setValue(value);
        }
      };
    }

    @Override
    public void remove() {
      System.arraycopy(slots, next, slots, next - 2, used - next);
      System.arraycopy(hashes, next / 2, hashes, next / 2 - 1, (used - next) / 2);
      next -= 2;
      used -= 2;
    }
  }
}
