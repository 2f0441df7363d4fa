package dev.driftline.desired.compose.syntax;

import dev.driftline.base.DriftlineException;

/** A value that cannot be parsed. The message never quotes it, as it may be a secret. */
public final class SyntaxException extends DriftlineException {
  SyntaxException(String problem) {
    super(problem);
  }
}
