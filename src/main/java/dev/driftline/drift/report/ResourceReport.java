package dev.driftline.drift.report;

import dev.driftline.base.Worded;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A network or volume of a stack. The owner is null when it does not exist. */
public record ResourceReport(
    Type type, String name, SyncState sync, @Nullable Owner owner, List<FieldComparison> fields) {

  /** The kinds of object that services share. */
  public enum Type implements Worded {
    NETWORK,
    VOLUME
  }

  public ResourceReport with(SyncState state, List<FieldComparison> compared) {
    return new ResourceReport(type, name, state, owner, compared);
  }
}
