package dev.driftline.base;

import java.time.Instant;
import java.util.function.UnaryOperator;

/** One commit of a git repository. {@code time} is when it was committed. */
public record Commit(String id, String author, Instant time, String subject) {
  public static String abbreviate(String id) {
    return id.substring(0, Math.min(id.length(), 7));
  }

  public String shortId() {
    return abbreviate(id);
  }

  public Commit maskedBy(UnaryOperator<String> mask) {
    return new Commit(id, author, time, mask.apply(subject));
  }

  /** As in {@code 1a2b3c4 "Raise the limit" (Ada, 3 days ago)}. */
  public String describe() {
    return "%s \"%s\" (%s, %s)".formatted(shortId(), subject, author, Ages.since(time));
  }
}
