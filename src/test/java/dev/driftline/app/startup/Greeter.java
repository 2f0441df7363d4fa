package dev.driftline.app.startup;

/** Starts as Driftline does, and says which build of it runs. */
public final class Greeter {
  private Greeter() {}

  public static void main(String[] arguments) throws Exception {
    if (StaleCache.inUse()) {
      StaleCache.bypass(Greeter.class, arguments);
    } else {
      boolean cached = ClassLoader.getSystemClassLoader().equals(Greeter.class.getClassLoader());
      System.out.print("old build" + (cached ? "" : ", past the cache"));
    }
  }
}
