package dev.driftline.translate;

import dev.driftline.compose.Project;

/** The one translation that both the comparison and a sync use. */
public final class Translator {
  private Translator() {}

  /** Throws an {@link InputException} for what Compose would refuse to deploy. */
  public static DesiredStack translate(Project project, HostContext context) {
    throw new UnsupportedOperationException();
  }
}
