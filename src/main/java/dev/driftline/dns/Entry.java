package dev.driftline.dns;

import dev.driftline.check.Party;
import dev.driftline.report.NameRow;

/**
 * A name that something holds on one network.
 *
 * @param holderId the same wherever the holder was seen from
 * @param listed false for a container's short ID, which resolves but would only clutter a table
 */
record Entry(
    String name,
    NameRow.Type type,
    Party party,
    String holderId,
    NameRow.Holder holder,
    boolean listed) {}
