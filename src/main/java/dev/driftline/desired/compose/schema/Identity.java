package dev.driftline.desired.compose.schema;

/** What makes two items of a list the same one, so that the later replaces the earlier. */
public enum Identity {
  NONE,
  /** The whole text, and only between files. */
  TEXT,
  /** The text before any {@code =}. */
  KEY,
  TARGET,
  PATH,
  PORT,
  CONFIG,
  SECRET
}
