package dev.driftline.ui.state;

import dev.driftline.report.HostReport;
import dev.driftline.report.StackReport;
import java.util.List;

/** What one read says of one host. */
record Answer(HostReport report, List<StackReport> stacks) {}
