/** The views of a swarm: tasks and their history, nodes, and placement. */
@NullMarked
package dev.driftline.app.ui.swarm;

import org.jspecify.annotations.NullMarked;
