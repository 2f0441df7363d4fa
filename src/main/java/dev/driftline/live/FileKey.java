package dev.driftline.live;

/** A path inside a container. */
public record FileKey(String containerId, String path) {}
