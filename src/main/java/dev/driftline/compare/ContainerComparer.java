package dev.driftline.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.live.Container;
import dev.driftline.live.LiveHost;
import dev.driftline.model.Ignores;
import dev.driftline.report.FieldComparison;
import dev.driftline.translate.ContainerRequest;
import dev.driftline.translate.DesiredService;
import dev.driftline.translate.DesiredStack;
import dev.driftline.translate.Siblings;
import java.util.List;

/** Compares one stack's services with containers, and works out the requests that correct them. */
public final class ContainerComparer {
  public ContainerComparer(DesiredStack stack, LiveHost host, Siblings siblings, Ignores ignores) {}

  /**
   * Every field that is set on either side, the image first, with values not yet masked. A remedy
   * is {@code UPDATE}, {@code RECREATE}, or {@code MANUAL} where a replacement would start without
   * the data of a writable mount.
   */
  public List<FieldComparison> compare(DesiredService service, Container container) {
    throw new UnsupportedOperationException();
  }

  /** The desired side alone, for a service that has no container. */
  public List<FieldComparison> describe(DesiredService service) {
    throw new UnsupportedOperationException();
  }

  /** The body for {@code /update} that corrects every field whose remedy is {@code UPDATE}. */
  public ObjectNode update(DesiredService service, Container container) {
    throw new UnsupportedOperationException();
  }

  /** The request with the old container's anonymous volumes and the values of ignored fields. */
  public ContainerRequest replacement(
      DesiredService service, ContainerRequest request, Container old) {
    throw new UnsupportedOperationException();
  }
}
