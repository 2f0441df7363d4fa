/**
 * The Hosts view: each host's containers, ports and disk, with the fleet's names and GPUs beside
 * them.
 */
@NullMarked
package dev.driftline.app.ui.hosts;

import org.jspecify.annotations.NullMarked;
