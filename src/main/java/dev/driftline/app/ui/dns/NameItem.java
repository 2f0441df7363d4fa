package dev.driftline.app.ui.dns;

import dev.driftline.drift.survey.NameRow;
import dev.driftline.drift.survey.NetworkNames;
import org.jspecify.annotations.Nullable;

/**
 * A row of the tree.
 *
 * @param name null in the row of the network itself
 */
record NameItem(NetworkNames network, @Nullable NameRow name) {
  /** The same from one read to the next. */
  String key() {
    return network.hosts() + network.name() + (name == null ? "" : "/" + name.name());
  }
}
