package dev.driftline.feature.adopt;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What to adopt, and as what.
 *
 * @param subject an unmanaged Compose project, or else a container of no project
 * @param stack null for the subject's name
 * @param folder null for one of the stack's name beside the workspace file
 */
public record AdoptRequest(
    String host, String subject, @Nullable String stack, @Nullable Path folder) {}
