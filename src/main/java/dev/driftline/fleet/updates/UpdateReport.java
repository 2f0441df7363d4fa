package dev.driftline.fleet.updates;

import dev.driftline.drift.report.Report;
import dev.driftline.feature.updates.Update;
import java.util.List;

/**
 * The stacks, with a finding for each update and each failed check, beside a result for each
 * service.
 */
public record UpdateReport(Report report, List<Update> updates) {}
