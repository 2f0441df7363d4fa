package dev.driftline.mode.compose.translate;

/** What a mount is called in a field's name. */
public final class MountNames {
  private MountNames() {}

  /** A config or secret in its usual folder goes by its name, and all else by its path. */
  public static String key(String attribute, String target) {
    String folder = FileReference.folder(attribute);
    boolean named =
        (attribute.equals("configs") || attribute.equals("secrets"))
            && target.startsWith(folder)
            && target.indexOf('/', folder.length()) < 0;
    return named ? target.substring(folder.length()) : target;
  }
}
