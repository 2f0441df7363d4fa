package dev.driftline.app.ui.state;

import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.StackReport;
import java.util.List;

/** What one read says of one host. */
record Answer(HostReport report, List<StackReport> stacks) {}
