package dev.driftline.model;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A map in insertion order at a sixth of a {@code LinkedHashMap}'s size. It searches its entries
 * one by one, so it suits only a few dozen.
 */
final class SmallMap<V> extends AbstractMap<String, V> {
  private static final Object[] NONE = {};

  /** Keys and values in turn. */
  private Object[] slots = NONE;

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
    }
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
    for (int at = 0; at < used; at += 2) {
      String other = (String) slots[at];
      if (other.hashCode() == hash && other.equals(key)) {
        return at;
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
      next -= 2;
      used -= 2;
    }
  }
}
