package dev.driftline.actual.engine;

/**
 * What connecting to an engine settled.
 *
 * @param apiVersion the newest that both sides speak
 * @param local whether the engine sees this computer's files
 */
public record Handshake(String apiVersion, boolean podman, boolean local) {}
