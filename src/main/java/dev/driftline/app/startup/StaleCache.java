package dev.driftline.app.startup;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.zip.CRC32;

/**
 * Keeps a start-up cache from running the code of jars that have since been replaced, which the JVM
 * does not always notice. A cache lies beside its jars, and has a checksum of Driftline's own in
 * its name.
 */
public final class StaleCache {
  /** The launcher repeats here what it gave the JVM, which has no quick way to be asked. */
  static final String PROPERTY = "driftline.cache";

  static final String JAR = "driftline.jar";
  static final String EXTENSION = ".aot";

  private StaleCache() {}

  public static boolean inUse() {
    String cache = System.getProperty(PROPERTY, "");
    try {
      return !cache.isEmpty() && !cache.endsWith(fingerprint(folder()).concat(EXTENSION));
    } catch (IOException e) {
      return true;
    }
  }

  /** Runs {@code main} as the jars now have it. The cache serves only the JVM's own loaders. */
  public static void bypass(Class<?> main, String[] arguments)
      throws IOException, ReflectiveOperationException {
    URL[] jar = {new File(folder(), JAR).toURI().toURL()};
    System.clearProperty(PROPERTY);
    ClassLoader fresh = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(fresh);
    fresh
        .loadClass(main.getName())
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments);
  }

  /** The libraries need no checksum of their own: this jar's manifest names their versions. */
  static String fingerprint(File folder) throws IOException {
    CRC32 checksum = new CRC32();
    checksum.update(Files.readAllBytes(new File(folder, JAR).toPath()));
    return Long.toHexString(checksum.getValue());
  }

  private static File folder() {
    return new File(new File(System.getProperty(PROPERTY, "")).getAbsoluteFile().getParent());
  }
}
