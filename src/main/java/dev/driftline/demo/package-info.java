/** The recorded fleet that ships with Driftline. */
@NullMarked
package dev.driftline.demo;

import org.jspecify.annotations.NullMarked;
