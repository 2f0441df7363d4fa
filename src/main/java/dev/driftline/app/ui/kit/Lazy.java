package dev.driftline.app.ui.kit;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes a part of the window when it is first needed. Only the window's thread may ask. */
public final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> make;
  private @Nullable T made;

  public Lazy(Supplier<T> make) {
    this.make = make;
  }

  @Override
  public T get() {
    if (made == null) {
      made = make.get();
    }
    return made;
  }
}
