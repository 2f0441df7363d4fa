package dev.driftline.engine;

/**
 * What connecting to an engine settled.
 *
 * @param apiVersion the newest that both sides speak
 * @param local whether the engine sees this desk's files
 */
public record Handshake(String apiVersion, boolean podman, boolean local) {}
