package dev.driftline.drift.survey;

import dev.driftline.base.StackId;
import dev.driftline.drift.report.Finding;

/** A finding shown away from its stack. */
public record StackFinding(StackId stack, Finding finding) {}
