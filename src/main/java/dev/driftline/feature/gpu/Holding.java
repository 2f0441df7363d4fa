package dev.driftline.feature.gpu;

import dev.driftline.drift.check.Workload;
import java.util.List;

/** A running container's reservations. */
record Holding(
    String containerId, String container, Workload workload, List<Reservation> reservations) {}
