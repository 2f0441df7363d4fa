/** Files that leave Driftline for other programs. Text from files and hosts stays text in them. */
@NullMarked
package dev.driftline.feature.export;

import org.jspecify.annotations.NullMarked;
