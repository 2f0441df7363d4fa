package dev.driftline.compose;

import dev.driftline.source.SourceFiles;

/** Runs the stages that turn compose files into a project. */
public final class ComposeLoader {
  private ComposeLoader() {}

  /** Throws an {@link InputException}, with file and line, at the first fault. */
  public static Project load(LoadRequest request, SourceFiles files) {
    throw new UnsupportedOperationException();
  }
}
