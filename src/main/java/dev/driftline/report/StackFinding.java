package dev.driftline.report;

/** A finding shown away from its stack. */
public record StackFinding(StackId stack, Finding finding) {}
