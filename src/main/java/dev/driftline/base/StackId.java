package dev.driftline.base;

/** One stack on one host. */
public record StackId(String name, String host) {
  @Override
  public String toString() {
    return name + " on " + host;
  }
}
