package dev.driftline.app.cli.sync;

import dev.driftline.app.cli.output.Terminal;
import dev.driftline.base.Computer;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * While open, turns Ctrl-C, a request to terminate and a lost terminal into a cancellation.
 *
 * <p>A shutdown hook will not do: it runs beside the hooks that end ssh, which the undo needs. The
 * JDK's only signal API is reached by reflection, as javac warns about it and cannot be told not
 * to.
 */
final class Interrupt implements AutoCloseable {
  private static final List<String> SIGNALS =
      Computer.isWindows() ? List.of("INT", "TERM") : List.of("INT", "TERM", "HUP");

  private final Terminal terminal;
  private final Map<String, Object> earlierHandlers = new HashMap<>();
  private volatile boolean requested;

  Interrupt(Terminal terminal) {
    this.terminal = terminal;
    try {
      Runnable request = this::request;
      MethodHandle run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
              .bindTo(request);
      Object handler =
          MethodHandleProxies.asInterfaceInstance(
              handlerType(), MethodHandles.dropArguments(run, 0, Object.class));
      for (String signal : SIGNALS) {
        earlierHandlers.put(signal, handle(signal, handler));
      }
    } catch (ReflectiveOperationException e) {
      terminal.tell("This Java cannot catch Ctrl-C, so it would stop the sync without an undo.");
    }
  }

  boolean requested() {
    return requested;
  }

  @Override
  public void close() {
    try {
      for (Map.Entry<String, Object> earlier : earlierHandlers.entrySet()) {
        handle(earlier.getKey(), earlier.getValue());
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("A signal handler that was set cannot be reset", e);
    }
  }

  private void request() {
    requested = true;
    terminal.tell("\nCancelling. Waiting for what has not settled to be undone.");
  }

  private static Object handle(String name, Object handler) throws ReflectiveOperationException {
    Class<?> signal = Class.forName("sun.misc.Signal");
    return signal
        .getMethod("handle", signal, handlerType())
        .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
  }

  private static Class<?> handlerType() throws ClassNotFoundException {
    return Class.forName("sun.misc.SignalHandler");
  }
}
