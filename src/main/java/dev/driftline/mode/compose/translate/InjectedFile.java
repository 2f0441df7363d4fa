package dev.driftline.mode.compose.translate;

/** A config or secret whose content is copied into the container, not mounted. */
public record InjectedFile(
    String path, String content, int mode, long uid, long gid, boolean secret) {
  @Override
  public String toString() {
    return path; // the content may be a secret
  }
}
