/** Reads text and YAML files, keeping the line of every value. */
@NullMarked
package dev.driftline.base.yaml;

import org.jspecify.annotations.NullMarked;
