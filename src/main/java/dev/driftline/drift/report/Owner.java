package dev.driftline.drift.report;

/**
 * Who manages a container, network or volume.
 *
 * @param name such as {@code Compose project shop} or {@code Portainer}
 * @param evidence the marker that shows it
 * @param foreign whether it is someone other than the stack under which the object is listed
 */
public record Owner(String name, String evidence, boolean foreign) {}
