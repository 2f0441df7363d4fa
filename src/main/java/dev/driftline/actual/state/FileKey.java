package dev.driftline.actual.state;

/** A path inside a container. */
public record FileKey(String containerId, String path) {}
