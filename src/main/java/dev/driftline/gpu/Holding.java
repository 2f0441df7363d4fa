package dev.driftline.gpu;

import dev.driftline.check.Party;
import java.util.List;

/** A running container's reservations. */
record Holding(String containerId, String container, Party party, List<Reservation> reservations) {}
