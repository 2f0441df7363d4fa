package dev.driftline.base;

/** A fault in one of the user's files. The message starts with the file and line. */
public final class InputException extends DriftlineException {
  private final transient Origin origin;

  public InputException(Origin origin, String problem) {
    super(origin + ": " + problem);
    this.origin = origin;
  }

  public Origin origin() {
    return origin;
  }
}
