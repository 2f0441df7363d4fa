package dev.driftline.translate;

import dev.driftline.live.Inventory;
import dev.driftline.source.SourceFiles;

/**
 * What a translation needs to know besides the project.
 *
 * @param workingDir for the {@code working_dir} label
 * @param files for what a service names and the client must read, such as a seccomp profile
 */
public record HostContext(Inventory inventory, String workingDir, SourceFiles files) {}
