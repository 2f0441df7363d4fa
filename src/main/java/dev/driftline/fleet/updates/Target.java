package dev.driftline.fleet.updates;

import dev.driftline.base.StackId;

/** A service that is to run another tag, or the same tag as it is now. */
public record Target(StackId stack, String service, String tag) {}
