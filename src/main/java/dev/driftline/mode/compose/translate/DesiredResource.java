package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * A network or volume.
 *
 * @param key its key in the file
 * @param name its name on the host
 * @param request the body that creates it, with Compose's labels
 */
public record DesiredResource(String key, String name, boolean external, ObjectNode request) {}
