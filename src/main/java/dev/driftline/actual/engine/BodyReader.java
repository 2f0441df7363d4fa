package dev.driftline.actual.engine;

import java.io.IOException;
import java.io.InputStream;

/** Reads an answer's body. It may stop early. */
@FunctionalInterface
public interface BodyReader<T> {
  T read(InputStream body) throws IOException;
}
