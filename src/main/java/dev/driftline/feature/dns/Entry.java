package dev.driftline.feature.dns;

import dev.driftline.drift.check.Workload;
import dev.driftline.drift.survey.NameRow;

/**
 * A name that something holds on one network.
 *
 * @param holderId the same wherever the holder was seen from
 * @param listed false for a container's short ID, which resolves but would only clutter a table
 */
record Entry(
    String name,
    NameRow.Type type,
    Workload workload,
    String holderId,
    NameRow.Holder holder,
    boolean listed) {}
