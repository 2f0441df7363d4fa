package dev.driftline.actual.engine;

import dev.driftline.actual.state.DriftlineLabels;
import java.io.InputStream;
import java.time.Duration;

/** An image with no files, for a helper container on a host that may have no image or registry. */
public final class EmptyImage {
  private static final Duration LIMIT = Duration.ofSeconds(45);

  private EmptyImage() {}

  /** {@code purpose} becomes its helper label, which its containers inherit. */
  public static void load(Engine engine, String repository, String tag, String purpose) {
    ApiPath path =
        ApiPath.of("/images/create")
            .with("fromSrc", "-")
            .with("repo", repository)
            .with("tag", tag)
            .with("changes", "LABEL " + DriftlineLabels.HELPER + "=" + purpose);
    byte[] emptyTar = new byte[1024];
    engine.stream(
        ApiCall.change(ApiCall.Method.POST, path, "application/x-tar", emptyTar).within(LIMIT),
        InputStream::readAllBytes);
  }
}
